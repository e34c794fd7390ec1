/** Asks the engine about its current position and line. Nothing here changes the game. */

import { fields } from "../../client/banmen";
import type { Node, Place, Result } from "../outline";
import type { GameKind, Side } from "../position";
import { textsOf } from "./replies";
import { engine } from "./start";

/** It reviews a game in a few seconds. */
const REVIEW_LEVEL = 16;

export type Certainty = "estimate" | "likely" | "proof";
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

/** One move's score, for the side to move. */
export interface Line {
  moves: string[];
  score: string;
  kind: Certainty;
  /** From 0 for an estimate to 100 for a proof. */
  confidence: number;
  depth: number;
}

/** The judgement of a move that was played. Its values are for x. */
export interface Review {
  before: string;
  after: string;
  loss: string;
  mark: Mark | undefined;
  best: string;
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

function lineIn(text: string): Line {
  const { pv = "", score = "", kind, confidence = kind === "proof" ? 100 : 0, depth } = fields(text);
  return { moves: pv.split(" "), score, kind: kind as Certainty, confidence: Number(confidence), depth: Number(depth) };
}

/** Scores all `moves` legal moves for some time, and tells `onLines` whenever it has them all. */
export async function analyse(moves: number, milliseconds: number, onLines: (lines: Line[]) => void): Promise<void> {
  let lines: Line[] = [];
  await engine.ask(`hint all movetime ${milliseconds}`, (text) => {
    if (lines.push(lineIn(text)) !== moves) return;
    onLines(lines);
    lines = [];
  });
}

/** Reviews the line up to `end`, from its last ply to its first. Asked again after a `stop`, the engine carries on. */
export async function review(end: Node, onReview: (ply: number, review: Review) => void): Promise<void> {
  await engine.ask(`review level ${REVIEW_LEVEL} to ${end.id}`, (text) => {
    const { review: ply, before = "", after = "", loss = "", mark, pv = "" } = fields(text);
    const judgement = { mark: mark === "none" ? undefined : (mark as Mark), best: pv.split(" ")[0] ?? "" };
    if (ply) onReview(Number(ply), { before, after, loss, ...judgement, line: end.place });
  });
}
