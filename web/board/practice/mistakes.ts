/** The mistakes in the library's reviewed games, set again as questions. */

import { explain } from "../engine/coach";
import type { Review } from "../engine/searches";
import { type Card, dueTime, idOf, isDue } from "../library/card";
import type { Entry } from "../library/entry";
import { say } from "../phrases";
import { state } from "../state";
import { sideName } from "../words";
import type { Exercise } from "./exercise";

/** A move that loses less than this is as good as the best, since it would earn no mark. */
const TOLERANCE = 2;

export interface Mistake {
  /** The position before it. */
  start: string;
  played: string;
  review: Review;
  /** The code of its weightiest reason, or `other`. */
  reason: string;
  /** Who made it. The user, and anybody without a name, is empty. */
  player: string;
}

function mistakesIn({ summary, reviews, view: { opponent }, isOpened }: Entry): Mistake[] {
  return reviews.flatMap(([place, review]) => {
    const { why, mark } = review;
    if (summary.kind !== "othello" || !why || !mark || mark === "inaccuracy") return [];
    const { cells, turn } = why.before;
    if (!isOpened && turn === opponent?.side) return [];
    const player = summary.tags[turn === "x" ? "black" : "white"] ?? "";
    const [played = "", reason = "other"] = [place.split(" ").at(-1), why.reasons[0]?.code];
    return [{ start: `${cells} ${turn}`, played, review, reason, player }];
  });
}

/** Each position once, the costliest first. */
export function allMistakes(entries: Entry[]): Mistake[] {
  const unique = new Map(entries.flatMap(mistakesIn).map((mistake) => [mistake.player + mistake.start, mistake]));
  return [...unique.values()].sort((one, other) => Number(other.review.loss) - Number(one.review.loss));
}

/** One that is due, or else a new one, or else the one that was seen longest ago. */
export function nextMistake(mistakes: Mistake[], cards: Map<string, Card>): Mistake | undefined {
  const urgency = ({ start }: Mistake): [number, number] => {
    const card = cards.get(idOf({ topic: "mistakes", start }));
    return !card ? [1, 0] : isDue(card) ? [0, dueTime(card)] : [2, card.seen];
  };
  const ranked = mistakes.map((mistake) => ({ mistake, key: urgency(mistake) }));
  return ranked.sort((one, other) => one.key[0] - other.key[0] || one.key[1] - other.key[1])[0]?.mistake;
}

export function mistake({ start, played, review }: Mistake): Exercise {
  return {
    start,
    task: () => say.coach.mistakes.task(sideName(state.game.root.turn), played),
    success: () => say.coach.mistakes.solved,
    question: () => ({ topic: "mistakes", start, answers: [] }),
    async judge(move) {
      if (move === review.best) return undefined;
      // The review has judged the game's own move, and with hindsight.
      const known = { best: review.best, loss: Number(review.loss), reasons: review.why?.reasons ?? [] };
      const { best, loss, reasons } = move === played ? known : await explain(move);
      if (loss < TOLERANCE) return undefined;
      return { text: () => say.coach.mistakes.wrong(move, Math.round(loss), best), better: best, reasons };
    },
    isComplete: () => state.node !== state.game.root,
  };
}
