/** A won endgame, played out against perfect defence until the win is made or thrown away. */

import { explain, newPuzzle, perfectMove, scoreOf } from "../engine/coach";
import { say } from "../phrases";
import { isOver, state } from "../state";
import { sideName } from "../words";
import type { Exercise } from "./exercise";

export function endgame(start: string): Exercise {
  return {
    start,
    task: () => say.coach.endgames.task(sideName(state.game.root.turn)),
    success: () => say.coach.endgames.solved,
    question: () => ({ topic: "endgames", start, answers: [] }),
    async judge(move) {
      const score = await scoreOf(move);
      if (score > 0) return undefined;
      const { best, reasons } = await explain(move);
      return { text: () => say.coach.endgames.thrown(move, -score, best), better: best, reasons };
    },
    reply: perfectMove,
    isComplete: isOver,
  };
}

export async function newEndgame(empties: number): Promise<Exercise> {
  const { cells, turn } = await newPuzzle(empties);
  return endgame(`${cells} ${turn}`);
}
