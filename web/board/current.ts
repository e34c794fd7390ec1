/** The game on the board. It keeps three things in step: the engine's tree, the page's state and the library's entry. */

import { goTo, loadRecord, readFeatures, readSnapshot, type Snapshot, setClocks, startGame } from "./engine/game";
import { type Review, readFacts } from "./engine/searches";
import { allEntries, type Checkout, checkOut, save } from "./library/database";
import { type Entry, newEntry, summarise, type View } from "./library/entry";
import { notify } from "./messages";
import { type Node, type Outline, type Place, pathTo } from "./outline";
import { say } from "./phrases";
import type { GameKind } from "./position";
import { reviewOf, state } from "./state";
import { savePractising, saveTab, type Tab } from "./tab";

/** How a new game is to be played. */
export type Terms = Pick<View, "mode" | "opponent" | "clock">;

/** `record` is the engine's own text of the game, which an entry from another release may spell differently. */
let current: { checkout: Checkout; record: string } | undefined;

export function currentEntry(): Entry | undefined {
  return current?.checkout.entry;
}

/** Takes the engine and the board to a node of `game`. */
async function arrive(game: Outline, node: Node): Promise<void> {
  const [, facts, features] = await Promise.all([goTo(node), readFacts(game.kind), readFeatures()]);
  Object.assign(state, { game, node, facts, features });
}

/** Shows a node. Play goes on from there only if nothing follows it yet. */
export async function show(place: Place): Promise<void> {
  const node = state.game.nodes.get(place);
  if (!node) return;
  await arrive(state.game, node);
  Object.assign(state, { hint: undefined, isLive: node.children.length === 0 });
}

/** Takes in what has been done to the engine's tree. */
export async function commit(): Promise<void> {
  const { outline, record, at } = await readSnapshot();
  if (current && record !== current.record) {
    const isSmaller = [...state.game.nodes.keys()].some((place) => !outline.nodes.has(place));
    if (isSmaller) state.deletions.push({ before: current.record, place: state.node.place });
    else if (state.deletions.pop()?.before !== record) state.deletions = [];
    current.record = record;
    Object.assign(current.checkout.entry, { record, summary: summarise(outline), updated: Date.now(), isKept: true });
  }
  if (at.place !== state.node.place) state.hint = undefined;
  await arrive(outline, at);
}

/** Gives the engine a record, and shows `place` in it, or else the game's end. */
async function load(record: string, place: Place): Promise<string> {
  await loadRecord(record);
  const snapshot = await readSnapshot();
  await arrive(snapshot.outline, snapshot.outline.nodes.get(place) ?? snapshot.outline.end);
  return snapshot.record;
}

/** Lets `work` do as it likes to the engine's tree, and then puts the board's game back, whatever happens. */
export async function aside<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } finally {
    if (current) await load(current.record, state.node.place);
  }
}

/** Puts a game on the board as it was left, or as `view` has it. */
export async function open(checkout: Checkout, view: View = checkout.entry.view): Promise<void> {
  const { entry } = checkout;
  current = { checkout, record: await load(entry.record, view.place) };
  const { mode, opponent, clock, finish } = view;
  const findings = { hint: undefined, lines: new Map(), reviews: new Map(entry.reviews), deletions: [] };
  Object.assign(state, findings, {
    mode,
    opponent,
    clock,
    finish,
    draft: undefined,
    isLive: state.node.children.length === 0,
  });
}

/** Puts a game from elsewhere on the board. If the library has the very same game, that is the one. */
export async function openSnapshot(snapshot: Snapshot): Promise<void> {
  const entry = newEntry(snapshot);
  const twin = (await allEntries()).find(({ record }) => record === entry.record);
  const checkout = (twin && (await checkOut(twin.id))) ?? { entry, base: undefined };
  await open(checkout, { ...checkout.entry.view, ...entry.view });
}

/** Makes the engine's game a new one of the user's own. */
export async function adopt(terms: Terms, isKept: boolean): Promise<void> {
  if (terms.clock) await setClocks(terms.clock);
  const snapshot = await readSnapshot();
  const view = { ...terms, place: snapshot.at.place };
  await open({ entry: newEntry(snapshot, { isOpened: false, isKept, view }), base: undefined });
}

export async function openBlank(kind: GameKind, { mode, opponent, clock }: Terms, start = "start"): Promise<void> {
  await startGame(kind, start);
  const against = opponent ?? state.preferences.opponents[kind];
  await adopt(mode === "play" ? { mode, opponent: against, clock } : { mode }, false);
}

/** Opens what a tab last showed. If another tab has changed that game since, it opens as that one left it. */
export async function resume(tab: Tab | undefined): Promise<void> {
  try {
    const checkout = tab && (await checkOut(tab.id));
    if (checkout) await open(checkout, checkout.entry.updated === tab.updated ? tab.view : undefined);
  } finally {
    if (!current) await openBlank(tab?.kind ?? "othello", tab?.view ?? { mode: "play" });
    state.draft = tab?.draft;
  }
}

/** Saves the game on the board, and gives the way to put it back after others have been there. */
export async function setAside(): Promise<() => Promise<void>> {
  await keep();
  const checkout = current?.checkout;
  return async () => checkout && open(checkout).then(catchUpWithLibrary);
}

/** Follows what another tab has done to this game. */
export async function catchUpWithLibrary(): Promise<void> {
  const stored = current && !state.draft && (await checkOut(current.checkout.entry.id));
  if (stored && stored.base !== current?.checkout.base) await open(stored);
}

function mainLineReviews(): [Place, Review][] {
  return pathTo(state.game.end).flatMap((node) => {
    const review = reviewOf(node);
    return review ? [[node.place, review]] : [];
  });
}

/** Saves the game and how it stands. A new game has no place in the library until it has a move. */
export async function keep(): Promise<void> {
  if (!current) return;
  const { checkout } = current;
  const { game, node, mode, opponent, clock, finish, draft } = state;
  savePractising(mode === "practice" ? { draft } : undefined);
  if (mode === "practice") return;
  const view: View = { place: node.place, mode, opponent, clock, finish };
  const { id, isKept, isOpened } = Object.assign(checkout.entry, { view, reviews: mainLineReviews() });
  if (isKept || isOpened || game.end !== game.root) await save(checkout);
  const { entry } = checkout;
  if (entry.id !== id) notify(say.library.forked);
  const position = { cells: node.cells, turn: node.turn };
  saveTab({ id: entry.id, updated: entry.updated, view, draft, kind: game.kind, position });
}
