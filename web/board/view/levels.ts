/** How strong the levels are beside people, and which one the user has just played like. */

import { byId, patch } from "../dom";
import { levelPlayed, usualLosses } from "../engine/coach";
import { rules } from "../engine/game";
import { say } from "../phrases";
import { opposite } from "../position";
import { changed, opponent, state, watch } from "../state";

const TOP_MEASURED = 10;

let losses = new Map<string, number>();
/** The last grade, and the finished game that it is for. */
let graded: { key: string; level: number | undefined } | undefined;

/** A sentence on a level of Othello. It is empty until the engine has started. */
export function describeLevel(level: number): string {
  const [own, tournament] = [losses.get(String(Math.min(level, TOP_MEASURED))), losses.get("tournament")];
  return own === undefined || tournament === undefined ? "" : say.coach.level(own, level > TOP_MEASURED, tournament);
}

/** Names the game if the board shows the end of one that the user played against the computer. */
function finishedGame(): string | undefined {
  const { mode, game, node, finish } = state;
  return mode === "play" && game.kind === "othello" && finish === node.place ? opponent().side + finish : undefined;
}

/** A step of the page's thinking. */
export async function gradeGame(): Promise<void> {
  const key = finishedGame();
  if (key === undefined || key === graded?.key) return;
  graded = { key, level: await levelPlayed(opposite(opponent().side)) };
  changed();
}

export function mountLevels(): void {
  rules.then(usualLosses).then(
    (found) => (losses = found),
    () => {},
  );
  watch(() => {
    const level = graded?.key === finishedGame() ? graded?.level : undefined;
    patch(byId("grade"), level !== undefined && say.coach.playedLike(level, level === TOP_MEASURED));
  });
}
