/** Picks values out of the engine's replies. */

import { fields } from "../../client/banmen";
import type { Position } from "../position";

/** What follows `word` in each of the lines that start with it. */
export function textsOf(word: string, lines: string[]): string[] {
  return lines
    .filter((line) => line === word || line.startsWith(`${word} `))
    .map((line) => line.slice(word.length + 1));
}

/** A text's first word, and the rest of it. */
export function splitWord(text: string): [string, string] {
  const [word = "", ...rest] = text.split(" ");
  return [word, rest.join(" ")];
}

export function positionIn(line: string): Position {
  const { cells = "", turn } = fields(line);
  return { cells, turn: turn === "o" ? "o" : "x" };
}
