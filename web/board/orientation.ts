/** Which way up the board is shown. The squares keep their names, so the game itself never changes. */

import { type Position, squareName, width } from "./position";

export interface Orientation {
  /** Clockwise, and before any mirroring. */
  quarterTurns: number;
  isMirrored: boolean;
}

export const UPRIGHT: Orientation = { quarterTurns: 0, isMirrored: false };

/** Turns what is on the screen clockwise. */
export function turned({ quarterTurns, isMirrored }: Orientation): Orientation {
  return { quarterTurns: (quarterTurns + (isMirrored ? 3 : 1)) % 4, isMirrored };
}

/** Swaps the screen's left and right. */
export function mirrored({ quarterTurns, isMirrored }: Orientation): Orientation {
  return { quarterTurns, isMirrored: !isMirrored };
}

/** A position as it lies on the screen. */
export interface Layout {
  /** The index of each cell, in rows from the top. */
  rows: number[][];
  /** The letters or digits along the top, and down the left. */
  top: string[];
  left: string[];
}

export function layOut(position: Position, { quarterTurns, isMirrored }: Orientation): Layout {
  const range = [...Array(width(position)).keys()];
  const last = range.length - 1;
  const indexAt = (row: number, column: number, turns = quarterTurns): number =>
    turns > 0 ? indexAt(last - column, row, turns - 1) : row * range.length + column;
  const shownAt = (row: number, column: number): number => indexAt(row, isMirrored ? last - column : column);
  const isSideways = quarterTurns % 2 === 1;
  return {
    rows: range.map((row) => range.map((column) => shownAt(row, column))),
    top: range.map((column) => squareName(position, shownAt(0, column)).charAt(isSideways ? 1 : 0)),
    left: range.map((row) => squareName(position, shownAt(row, 0)).charAt(isSideways ? 0 : 1)),
  };
}
