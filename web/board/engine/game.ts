/** Reads, changes, loads and exports the engine's game tree. */

import { fields } from "../../client/banmen";
import { createNode, type Node, type Outline, type Place, pathTo, type Result, type Tags } from "../outline";
import type { GameKind, Position, Side } from "../position";
import { positionIn, splitWord, textsOf } from "./replies";
import { engine } from "./start";
import { uploadText } from "./uploads";

/** PGN's first six numeric annotation glyphs. */
const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!"];

/** The engine's whole game at one moment. */
export interface Snapshot {
  outline: Outline;
  /** The game as SGF, from which `loadRecord` makes the same again. */
  record: string;
  /** The engine's current node. */
  at: Node;
}

/** What the engine says of a kind of game. */
export interface Rules {
  start: Position;
  strategies: string[];
}

/** Each side's time for the game and what it gains with a move, in milliseconds. */
export interface TimeControl {
  time: number;
  increment: number;
}

/** The squares of the current position that the board may mark. */
export interface Features {
  stable: string[];
  /** Tic-tac-toe's three in a row. */
  winning: string[];
}

export interface Export {
  text: string;
  /** What the format could not hold. */
  warnings: string[];
}

function annotate(node: Node, note: string): void {
  const { nags = "", forfeit, by, left } = fields(note);
  if (left) node.left = Number(left);
  node.glyph = nags.replace(/\d+,?/g, (nag) => GLYPHS[Number.parseInt(nag, 10)] ?? "");
  if (forfeit) node.forfeit = { loser: forfeit as Side, reason: by === "time" ? "time" : "resignation" };
}

async function readTree(): Promise<Omit<Snapshot, "record">> {
  const { data, closing } = await engine.ask("tree full");
  const root = createNode(positionIn(closing));
  const byId = new Map([[root.id, root]]);
  const find = (id = ""): Node => byId.get(id) ?? root;
  for (const line of data.filter((line) => line.startsWith("node "))) {
    const { node: id, parent: parentId, move } = fields(line);
    const parent = find(parentId);
    const node = createNode(positionIn(line), id, move, parent);
    byId.set(node.id, node);
    parent.children.push(node);
    parent.next ??= node;
  }
  for (const [id, note] of textsOf("note", data).map(splitWord)) annotate(find(id), note);
  for (const [id, line] of textsOf("comment", data).map(splitWord)) find(id).comment += `${line}\n`;
  for (const node of byId.values()) node.comment = node.comment.slice(0, -1);

  const { at, end, game, result } = fields(closing);
  find(end).next = undefined;
  for (const node of pathTo(find(end)).slice(1, 1 + Number(textsOf("given", data)[0] ?? 0))) node.isGiven = true;
  const tags = Object.fromEntries(textsOf("tag", data).map(splitWord));
  const nodes = new Map(Array.from(byId.values(), (node) => [node.place, node]));
  const outline = { kind: game as GameKind, tags, root, end: find(end), result: result as Result, nodes };
  return { outline, at: find(at) };
}

async function readExport(words: string): Promise<Export> {
  const { data } = await engine.ask(`export ${words}`);
  return { text: `${textsOf("record", data).join("\n")}\n`, warnings: textsOf("warning", data) };
}

export function exportTree(format: string): Promise<Export> {
  return readExport(`${format} tree`);
}

/** Exports the line that ends at `end`, with its comments and the game's tags. It cuts the engine's game down to that. */
export async function exportLine(end: Node, format: string): Promise<Export> {
  const line = pathTo(end);
  await goTo(end);
  await promote();
  for (const other of line.flatMap(({ children }) => children).filter((child) => !line.includes(child))) {
    await prune(other);
  }
  return exportTree(format);
}

export async function readSnapshot(): Promise<Snapshot> {
  const [tree, { text }] = await Promise.all([readTree(), exportTree("sgf")]);
  return { ...tree, record: text };
}

export async function loadRecord(record: string): Promise<void> {
  await engine.ask(`load file ${await uploadText(record)}`);
}

/** `new` makes the engine forget its searches, so it is sent only for the other kind of game. */
export async function useKind(kind: GameKind): Promise<void> {
  if (fields((await engine.ask("status")).closing).game !== kind) await engine.ask(`new ${kind}`);
}

/** Starts a game from `start`, which is `balanced` or what follows the word `position`. */
export async function startGame(kind: GameKind, start = "start"): Promise<void> {
  await useKind(kind);
  await engine.ask(start === "balanced" ? "new balanced" : `position ${start}`);
}

/** Records the clocks of a new game. */
export async function setClocks({ time, increment }: TimeControl): Promise<void> {
  for (const side of ["x", "o"]) await engine.ask(`clock ${side} ${time} inc ${increment}`);
}

/** Records how long the last move took, and what that left on the mover's clock. */
export async function setTimes(spent: number, left: number): Promise<void> {
  await Promise.all([engine.ask(`annotate time ${spent}`), engine.ask(`annotate left ${left}`)]);
}

/** Ends the game at the current node, or takes that back. */
export async function setForfeit(forfeit: Node["forfeit"]): Promise<void> {
  await engine.ask(`forfeit ${forfeit ? `${forfeit.loser} ${forfeit.reason}` : "none"}`);
}

export async function readFeatures(): Promise<Features> {
  const { data } = await engine.ask("inspect");
  const squares = (...words: string[]): string[] =>
    words.flatMap((word) => textsOf(word, data)).flatMap((text) => text.split(" "));
  return { stable: squares("stable x", "stable o"), winning: squares("winning") };
}

export async function goTo({ id }: Pick<Node, "id">): Promise<void> {
  await engine.ask(`goto ${id}`);
}

/** Plays moves from the current node, as the main line or as a variation. */
export async function play(moves: string, line: "main" | "variation"): Promise<void> {
  if (moves !== "") await engine.ask(`${line === "main" ? "move" : "try"} ${moves}`);
}

/** Adds a line that begins at the start of the game. */
export async function addLine(moves: Place, line: "main" | "variation"): Promise<void> {
  await goTo({ id: "0" });
  await play(moves, line);
}

export async function promote(): Promise<void> {
  await engine.ask("promote");
}

export async function prune(node: Node): Promise<void> {
  await goTo(node);
  await engine.ask("prune");
}

export async function setComment(text: string): Promise<void> {
  // `ask` would turn any other space, such as a Japanese one, into a plain one.
  const escaped = (space: string): string => `\\u${space.charCodeAt(0).toString(16).padStart(4, "0")}`;
  await engine.ask(`annotate comment ${JSON.stringify(text).replace(/[^\S ]|\u0085/g, escaped)}`);
}

export async function setTags(tags: Tags): Promise<void> {
  for (const [name, text] of Object.entries(tags)) if (text?.trim()) await engine.ask(`tag ${name} ${text}`);
}

async function readRules(kind: GameKind): Promise<Rules> {
  const [, status, { data }] = await Promise.all([
    engine.ask(`new ${kind}`),
    engine.ask("status"),
    engine.ask("options"),
  ]);
  const strategy = data.map(fields).find(({ option }) => option === "strategy");
  return { start: positionIn(status.closing), strategies: strategy?.choices?.split(" ") ?? [] };
}

/** Both kinds of game. Nothing is asked of the engine before these. */
export const rules: Promise<Record<GameKind, Rules>> = Promise.all([readRules("tictactoe"), readRules("othello")]).then(
  ([tictactoe, othello]) => ({ tictactoe, othello }),
);
