/** Moves what version 0.1 kept in Web Storage into the library. The old data goes only once the library has it all. */

import { addLine, readSnapshot, setTags, startGame } from "../engine/game";
import type { Opponent } from "../engine/searches";
import { notify } from "../messages";
import type { Place, Tags } from "../outline";
import { say } from "../phrases";
import type { GameKind, Position } from "../position";
import { type Draft, type Preferences, state } from "../state";
import { type Store, savePreferences, type Tab, withStore } from "../tab";
import { merge, save } from "./database";
import { type Entry, isSoundView, type Mode, newEntry, type View } from "./entry";

interface OldNode extends Position {
  move: string;
  /** Whether the move belonged to the game itself, and was not just tried. */
  isReal: boolean;
  children: OldNode[];
}

interface OldGame {
  kind: GameKind;
  tags: Tags;
  isLoaded: boolean;
  root: OldNode;
}

/** The game on the board, and how it was left. An earlier game has only `game`. */
interface OldState {
  game: OldGame;
  moves?: string[];
  mode?: Mode;
  opponent?: Opponent;
  theme?: Preferences["theme"];
  draft?: Draft;
}

interface Source {
  store: Store;
  key: string;
  text: string;
  isDamaged: boolean;
}

/** The latest first: this tab's game, that of any tab, and the earlier games. */
const KEYS: [Store, string][] = [
  ["sessionStorage", "banmen"],
  ["localStorage", "banmen"],
  ["localStorage", "banmen-earlier"],
];

function statesIn(source: Source): OldState[] {
  try {
    const { version, value } = JSON.parse(source.text);
    if (version === 1) return Array.isArray(value) ? value.map((game) => ({ game })) : [value];
  } catch {}
  source.isDamaged = true;
  return [];
}

/** Until a game had moves of its own, the first that were tried stood in. A last forced pass counted as tried. */
function mainLine(root: OldNode): Place {
  const hasMoves = root.children.some(({ isReal }) => isReal);
  const after = (node: OldNode): string[] => {
    const next = node.children.find(({ isReal, move }) => isReal || !hasMoves || move === "pass");
    return next ? [next.move, ...after(next)] : [];
  };
  return after(root).join(" ");
}

function allLines({ move, children }: OldNode): Place[] {
  return children.length > 0 ? children.flatMap(allLines).map((rest) => `${move} ${rest}`.trim()) : [move];
}

async function entryFrom({ game, moves, mode = "study", opponent }: OldState, age: number): Promise<Entry> {
  const { kind, tags, isLoaded, root } = game;
  await startGame(kind, `${root.cells} ${root.turn}`);
  await addLine(mainLine(root), "main");
  for (const line of allLines(root)) await addLine(line, "variation");
  await setTags(tags);
  const place = moves?.join(" ") ?? mainLine(root);
  const view: View = { place, mode, opponent: mode === "play" || !isLoaded ? opponent : undefined };
  if (!isSoundView(view)) throw new Error(say.archive.badFields);
  // The old games had an order and no dates.
  return newEntry(await readSnapshot(), { isOpened: isLoaded, isKept: true, view, updated: Date.now() - age * 1000 });
}

function retire({ store, key, text, isDamaged }: Source): void {
  withStore(store, (storage) => {
    // A tab that still runs the old page may have written since.
    if (storage.getItem(key) !== text) return;
    if (isDamaged) storage.setItem(`${key}-unreadable`, text);
    storage.removeItem(key);
  });
}

async function keepAll(entries: Entry[], sources: Source[]): Promise<Entry[]> {
  try {
    const { merged } = await merge(entries);
    sources.forEach(retire);
    return merged;
  } catch {
    // These are listed as not saved, and the next visit tries again.
    for (const entry of entries) await save({ entry, base: undefined });
    return entries;
  }
}

/** Gives the tab as the old page left it, if it left one. It replaces the engine's game. */
export async function migrate(): Promise<Tab | undefined> {
  const sources = KEYS.flatMap(([store, key]) => {
    const text = withStore(store, (storage) => storage.getItem(key));
    return text ? [{ store, key, text, isDamaged: false }] : [];
  });
  if (sources.length === 0) return undefined;

  const entries: Entry[] = [];
  let latest: { old: OldState; entry: Entry } | undefined;
  for (const source of sources) {
    for (const old of statesIn(source)) {
      const entry = await entryFrom(old, entries.length).catch(() => undefined);
      source.isDamaged ||= !entry;
      if (entry && old.moves) latest ??= { old, entry };
      const isBlank = !entry?.isOpened && entry?.summary.mainLine === "";
      if (entry && !isBlank && !entries.some(({ record }) => record === entry.record)) entries.push(entry);
    }
  }
  const kept = await keepAll(entries, sources);
  if (sources.some(({ isDamaged }) => isDamaged)) notify(say.library.partlyMoved, "error");
  if (!latest) return undefined;

  const { old, entry } = latest;
  const { kind, root } = old.game;
  state.preferences.theme = old.theme;
  // Tic-tac-toe had Othello's level, at which it can be beaten.
  if (old.opponent && kind === "othello") state.preferences.opponents.othello = old.opponent;
  savePreferences();
  const { id, updated } = kept.find(({ record }) => record === entry.record) ?? entry;
  return { id, updated, kind, position: root, view: entry.view, draft: old.draft };
}
