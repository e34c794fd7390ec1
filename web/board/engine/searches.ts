/** Asks the engine about its current position and line. Nothing here changes the game. */

import { fields } from "../../client/banmen";
import { type Node, type Place, pathTo, type Result } from "../outline";
import type { GameKind, Position, Side } from "../position";
import { type Explanation, hearExplanation } from "./coach";
import { reviewLine } from "./cores/review";
import { type Look, scoreMoves } from "./cores/scores";
import type { Team } from "./cores/team";
import { textsOf } from "./replies";
import { engine, helpingEngines } from "./start";

/** It reviews a game in a few seconds. */
const REVIEW_LEVEL = 16;

export type { Certainty, Line } from "./cores/scores";
export type Mark = "inaccuracy" | "mistake" | "blunder";

export interface Opponent {
  side: Side;
  strategy: string;
  level: number;
}

export interface Facts {
  legal: string[];
  result: Result;
  opening: string | undefined;
  book: { move: string; score: string }[];
}

/** The judgement of a move that was played. Its values are for x. */
export interface Review {
  before: string;
  after: string;
  loss: string;
  mark: Mark | undefined;
  best: string;
  /** For a marked move: what is wrong with it, and the position in which it was played. */
  why?: (Explanation & { before: Position }) | undefined;
  /** The end of the line that was reviewed, since a move is judged with hindsight. */
  line: Place;
}

export async function readFacts(kind: GameKind): Promise<Facts> {
  const ifOthello = async (command: string): Promise<string[]> =>
    kind === "othello" ? textsOf(command, (await engine.ask(command)).data) : [];
  const [status, legal, [opening], book] = await Promise.all([
    engine.ask("status"),
    engine.ask("legal"),
    ifOthello("opening"),
    ifOthello("book"),
  ]);
  return {
    legal: legal.closing.split(" ").slice(1),
    result: fields(status.closing).result as Result,
    opening,
    book: book.map((text) => fields(`move ${text}`)).map(({ move = "", score = "" }) => ({ move, score })),
  };
}

export async function useOpponent({ strategy, level }: Opponent): Promise<void> {
  await Promise.all([`set strategy ${strategy}`, `set level ${level}`].map((command) => engine.ask(command)));
}

export async function readOpponent(): Promise<Omit<Opponent, "side">> {
  const options = (await engine.ask("options")).data.map(fields);
  const value = (name: string): string => options.find(({ option }) => option === name)?.value ?? "";
  return { strategy: value("strategy"), level: Number(value("level")) };
}

/** On a clock the opponent keeps its level, and hurries only if it must. */
export async function chooseMove(opponent: Opponent, limits: string): Promise<string> {
  const settings = Promise.all([useOpponent(opponent), limits && engine.ask("keeplevel")]);
  const [, { closing }] = await Promise.all([settings, engine.ask(`go noplay ${limits}`.trim())]);
  return fields(closing).bestmove ?? "";
}

export async function bestMove(): Promise<string | undefined> {
  return fields((await engine.ask("hint movetime 400")).data.at(-1) ?? "").hint;
}

/** Tic-tac-toe is solved before a helper could start. */
function teamFor(kind: GameKind): Team {
  return { leader: engine, helpers: kind === "othello" ? helpingEngines() : [] };
}

/** Scores all the legal moves, on every core. */
export function analyse(kind: GameKind, look: Look, signal: AbortSignal): Promise<void> {
  return scoreMoves(teamFor(kind), look, signal);
}

/** Reviews the line up to `end` on every core, from its last ply to its first. Asked again, it carries on. */
export function review(
  kind: GameKind,
  end: Node,
  onReview: (ply: number, review: Review) => void,
  signal: AbortSignal,
): Promise<void> {
  const path = pathTo(end);
  let why: Review["why"];
  const onLine = (text: string): void => {
    if (why) hearExplanation(why, text);
    if (!text.startsWith("review ")) return;
    const { review: ply, before = "", after = "", loss = "", mark, pv = "" } = fields(text);
    const judgement = { mark: mark === "none" ? undefined : (mark as Mark), best: pv.split(" ")[0] ?? "" };
    const { cells, turn } = path[Number(ply) - 1] ?? end;
    why = judgement.mark && { before: { cells, turn }, reasons: [], refutation: [] };
    onReview(Number(ply), { before, after, loss, ...judgement, why, line: end.place });
  };
  return reviewLine(teamFor(kind), { level: REVIEW_LEVEL, end: end.id, onLine }, signal);
}
