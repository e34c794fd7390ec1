/** What the three kinds of practice have in common. */

import type { Reason } from "../engine/coach";
import { type Card, dueTime, isDue, type Question, type Topic } from "../library/card";
import type { Side } from "../position";

/** What was wrong with a move. Phrases are functions, since the language may change while they show. */
export interface Fault {
  text(): string;
  better: string;
  reasons: Reason[];
}

/** Its methods are asked about the position on the board. */
export interface Exercise {
  /** What follows the word `position`. */
  start: string;
  /** The user's side, if that is not the first to move. */
  side?: Side;
  /** Whether a wrong move is taken back so that the exercise can go on. Each move is then a question of its own. */
  corrects?: boolean;
  task(): string;
  /** What is said at the end, if it is reached. */
  success(faults: number): string;
  question(): Question;
  judge(move: string): Promise<Fault | undefined>;
  /** The computer's move. */
  reply?(): Promise<string>;
  isComplete(): boolean;
}

/** The user's last choices. */
export interface Choices {
  topic: Topic;
  empties: string;
  /** A reason's code, `other`, or empty for all of them. */
  reason: string;
  /** Whose mistakes. */
  player: string;
  /** A library game's id, or an opening's name. */
  repertoire: string;
  side: string;
}

export const FIRST_CHOICES: Choices = {
  topic: "endgames",
  empties: "8",
  reason: "",
  player: "",
  repertoire: "",
  side: "x",
};

/** The card that has waited longest, if any is due. */
export function firstDue(cards: Card[]): Card | undefined {
  return cards.filter(isDue).sort((one, other) => dueTime(one) - dueTime(other))[0];
}
