/** The engine's commands that teach. None of them changes the game. */

import { fields } from "../../client/banmen";
import type { Position, Side } from "../position";
import { positionIn, splitWord, textsOf } from "./replies";
import { engine } from "./start";

/** From here on a search proves the longest puzzle, and it still judges a midgame move in a moment. */
const JUDGE_LEVEL = 13;

/** One way in which a move is worse than the best. `text` is in English. */
export interface Reason {
  code: string;
  squares: string[];
  text: string;
}

export interface Explanation {
  /** Weightiest first. */
  reasons: Reason[];
  /** The play expected from the move, starting with it. */
  refutation: string[];
}

/** Adds a line of the engine's to an explanation, if it belongs in one. */
export function hearExplanation(explanation: Explanation, line: string): void {
  const [word, rest] = splitWord(line);
  const [, code = "", squares = "", text = ""] = /^(\S+) squares (\S+) .*?text (.*)/.exec(rest) ?? [];
  if (word === "reason") explanation.reasons.push({ code, squares: squares.split(","), text });
  if (word === "refutation") explanation.refutation = rest.split(" ");
}

async function askJudge(command: string): ReturnType<typeof engine.ask> {
  return (await Promise.all([engine.ask(`set level ${JUDGE_LEVEL}`), engine.ask(command)]))[1];
}

export async function explain(move: string): Promise<Explanation & { best: string; loss: number }> {
  const { data, closing } = await askJudge(`explain ${move}`);
  const { best = move, loss } = fields(closing);
  const found = { best, loss: Number(loss), reasons: [], refutation: [] };
  for (const line of data) hearExplanation(found, line);
  return found;
}

/** The mover's final lead after a move. */
export async function scoreOf(move: string): Promise<number> {
  return Number(fields((await askJudge(`hint only ${move}`)).data.at(-1) ?? "").score);
}

export async function perfectMove(): Promise<string> {
  return fields((await engine.ask("solve")).closing).move ?? "";
}

export async function newPuzzle(empties: number): Promise<Position> {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  return positionIn((await engine.ask(`puzzle ${empties} seed ${seed}`)).closing);
}

/** The moves of each named opening, with spaces between. */
export async function namedOpenings(): Promise<Map<string, string>> {
  const rows = textsOf("opening", (await engine.ask("openings")).data).map(splitWord);
  return new Map(rows.map(([moves, name]) => [name, moves.replace(/..(?!$)/g, "$& ")]));
}

/** The discs that are lost in a game, by a level's number or by `tournament`. */
export async function usualLosses(): Promise<Map<string, number>> {
  const rows = (await engine.ask("levels")).data.map(fields);
  return new Map(rows.map(({ level = "", loss }) => [level, Math.round(Number(loss))]));
}

/** The level that a side has played like on the way to the current node, if it has made enough moves. */
export async function levelPlayed(side: Side): Promise<number | undefined> {
  const level = (await engine.ask("grade")).data.map(fields).find(({ grade }) => grade === side)?.level;
  return level === undefined ? undefined : Number(level);
}

/** An SVG picture of the line to the current node, with these moves numbered. */
export async function diagram(first: number, last: number): Promise<string> {
  return `${textsOf("record", (await engine.ask(`diagram ${first}-${last}`)).data).join("\n")}\n`;
}
