/** The engine's game tree as it was last read, for drawing. Only the engine changes a game. */

import type { GameKind, Position, Side } from "./position";

/** The moves from the start to a node, with spaces between. Unlike the engine's id, it outlasts saving and loading. */
export type Place = string;
export type Tags = Partial<Record<string, string>>;
export type Result = Side | "draw" | "none";

/** A move and the position after it. The root has no move. */
export interface Node extends Position {
  id: string;
  place: Place;
  move: string;
  /** How many squares have been played. */
  number: number;
  parent: Node | undefined;
  children: Node[];
  /** The child that carries on this node's line. Every other starts a variation. */
  next: Node | undefined;
  comment: string;
  /** An annotator's mark, such as `!`. */
  glyph: string;
  forfeit: { loser: Side; reason: "resignation" | "time" } | undefined;
  /** The milliseconds that were left on the mover's clock. */
  left: number | undefined;
  /** Whether nobody chose the move, as in a balanced opening. */
  isGiven: boolean;
}

export interface Outline {
  kind: GameKind;
  tags: Tags;
  root: Node;
  /** The last node of the main line, and that line's result. */
  end: Node;
  result: Result;
  nodes: Map<Place, Node>;
}

export function createNode({ cells, turn }: Position, id = "0", move = "", parent?: Node): Node {
  const place = parent ? placeAfter(parent, move) : "";
  const number = parent ? parent.number + Number(move !== "pass") : 0;
  const notes = { comment: "", glyph: "", forfeit: undefined, left: undefined, isGiven: false };
  return { cells, turn, id, place, move, number, parent, children: [], next: undefined, ...notes };
}

export function placeAfter({ place }: Node, move: string): Place {
  return `${place} ${move}`.trim();
}

/** The nodes from the root to `node`. */
export function pathTo(node: Node): Node[] {
  return node.parent ? [...pathTo(node.parent), node] : [node];
}

/** The last node of the line that `node` is on. */
export function lineEnd(node: Node): Node {
  return node.next ? lineEnd(node.next) : node;
}

/** The whole line that `node` is on, from the root. */
export function lineThrough(node: Node): Node[] {
  return pathTo(lineEnd(node));
}

export function startsVariation(node: Node): boolean {
  return node.parent !== undefined && node.parent.next !== node;
}

/** The last node of the main line on the way to `node`. */
export function branchPoint(node: Node): Node {
  return pathTo(node).find(startsVariation)?.parent ?? node;
}

export function isOnMainLine(node: Node): boolean {
  return branchPoint(node) === node;
}

/** The squares that lead to a place, without the passes. */
export function squaresOf(place: Place): string[] {
  return place.split(" ").filter((move) => move !== "" && move !== "pass");
}
