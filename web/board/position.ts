/** A board's cells, as the engine gives them. */

export type Side = "x" | "o";
export const GAME_KINDS = ["othello", "tictactoe"] as const;
export type GameKind = (typeof GAME_KINDS)[number];

export interface Position {
  cells: string;
  turn: Side;
}

export function width({ cells }: Position): number {
  return Math.sqrt(cells.length);
}

export function squareName(position: Position, index: number): string {
  return "abcdefgh".charAt(index % width(position)) + String(Math.floor(index / width(position)) + 1);
}

export function count({ cells }: Position, side: Side): number {
  return cells.split(side.toUpperCase()).length - 1;
}

/** The indices of the discs that changed colour. */
export function flipped(before: Position, after: Position): number[] {
  return [...before.cells].flatMap((cell, index) => (cell !== "-" && cell !== after.cells[index] ? [index] : []));
}

export function opposite(side: Side): Side {
  return side === "x" ? "o" : "x";
}

export function isSame(one: Position, other: Position): boolean {
  return one.cells === other.cells && one.turn === other.turn;
}
