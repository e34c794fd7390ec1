/** The little that is kept outside the library: what a tab shows, and the user's preferences. */

import type { View } from "./library/entry";
import type { GameKind, Position } from "./position";
import { type Draft, type Preferences, state } from "./state";

const VERSION = 1;

/** A tab keeps its own place, and a new tab starts from the latest of any. */
export type Store = "sessionStorage" | "localStorage";

export interface Tab {
  /** The library's entry, and when it had last changed. */
  id: string;
  updated: number;
  view: View;
  draft: Draft | undefined;
  /** What to show until the engine has loaded. */
  kind: GameKind;
  position: Position;
}

/** The move in progress in a timed game, and the milliseconds that it has taken. */
export interface Turn {
  key: string;
  spent: number;
}

/** An endgame that is not finished yet, and the moves made in it. */
export interface Puzzle {
  start: string;
  moves: string;
}

/** Web Storage throws when it is full or forbidden, and the page can do without it. */
export function withStore<T>(store: Store, use: (storage: Storage) => T): T | undefined {
  try {
    return use(window[store]);
  } catch {
    return undefined;
  }
}

function write(store: Store, key: string, value: unknown): void {
  withStore(store, (storage) => storage.setItem(key, JSON.stringify({ version: VERSION, value })));
}

function read<T>(store: Store, key: string): T | undefined {
  const stored = withStore(store, (storage) => JSON.parse(storage.getItem(key) ?? ""));
  return stored?.version === VERSION ? stored.value : undefined;
}

export function saveTab(tab: Tab): void {
  write("sessionStorage", "banmen-tab", tab);
  write("localStorage", "banmen-tab", tab);
}

export function readTab(): Tab | undefined {
  return read("sessionStorage", "banmen-tab") ?? read("localStorage", "banmen-tab");
}

export function saveTurn(turn: Turn): void {
  write("sessionStorage", "banmen-turn", turn);
}

export function readTurn(): Turn | undefined {
  return read("sessionStorage", "banmen-turn");
}

export function saveTabLanguage(language: string | undefined): void {
  write("sessionStorage", "banmen-language", language);
}

export function readTabLanguage(): string | undefined {
  return read("sessionStorage", "banmen-language");
}

/** Notes whether the tab is in Practice, and any position that is being set up from there. */
export function savePractising(practising: Pick<Tab, "draft"> | undefined): void {
  write("sessionStorage", "banmen-practising", practising);
}

export function readPractising(): Pick<Tab, "draft"> | undefined {
  return read("sessionStorage", "banmen-practising");
}

export function savePuzzle(puzzle: Puzzle | undefined): void {
  write("sessionStorage", "banmen-puzzle", puzzle);
}

export function readPuzzle(): Puzzle | undefined {
  return read("sessionStorage", "banmen-puzzle");
}

export function savePreferences(): void {
  write("localStorage", "banmen-preferences", state.preferences);
}

export function restorePreferences(): void {
  Object.assign(state.preferences, read<Preferences>("localStorage", "banmen-preferences"));
}
