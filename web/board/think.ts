/** What the page does by itself: it replies, passes, analyses and reviews. */

import { advance } from "./actions";
import { clockLimits } from "./clock";
import { analyse, chooseMove, type Line, type Review, review } from "./engine/searches";
import { speak } from "./messages";
import { lineEnd, lineThrough, type Node, pathTo } from "./outline";
import { thinkInPractice } from "./practice/session";
import { act } from "./scheduler";
import { changed, isComputersTurn, isOver, linesHere, mustPass, opponent, reviewOf, state } from "./state";
import { lookUpGames } from "./view/explorer";
import { gradeGame } from "./view/levels";
import { narration } from "./words";

// In milliseconds. The pauses let the eye follow one move before the next.
const REPLY_PAUSE = 500;
const PASS_PAUSE = 1000;
const FIRST_LOOK = 250;
/** Long enough to stare at a position, and no drain on a phone that was left open. */
const LONG_LOOK = 180_000;

let announced: string | undefined;

function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export async function think(signal: AbortSignal): Promise<void> {
  const { node, draft, facts } = state;
  if (draft || !facts) return;
  if (announced !== node.place + node.cells) speak(narration());
  announced = node.place + node.cells;

  if (state.mode === "practice") {
    await thinkInPractice(signal);
  } else if (state.isLive && mustPass() && !node.forfeit) {
    await pause(PASS_PAUSE);
    if (!signal.aborted) act(() => advance("pass"));
  } else if (state.isLive && !isOver() && isComputersTurn()) {
    const [move] = await Promise.all([chooseMove(opponent(), clockLimits()), pause(REPLY_PAUSE)]);
    if (!signal.aborted) act(() => advance(move));
  } else if (state.mode === "study") {
    await lookUpGames(signal);
    if (!linesHere()) await look(FIRST_LOOK, signal);
    const unreviewed = lineThrough(node).findLast(needsReview);
    if (unreviewed) await reviewLine(lineEnd(unreviewed), signal);
    else await look(LONG_LOOK, signal);
  } else {
    await gradeGame();
  }
}

async function look(milliseconds: number, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const { game, node, lines: found } = state;
  if (isOver() || linesHere()?.every(({ kind }) => kind === "proof")) return;
  const onLines = (lines: Line[]): void => {
    found.set(node.place, lines);
    changed();
  };
  await analyse(game.kind, { milliseconds, known: linesHere() ?? [], onLines }, signal);
}

/** A move is judged by the review of its own line, so its mark does not depend on where the user has been. */
export function needsReview(node: Node): boolean {
  const review = reviewOf(node);
  // An earlier release kept its marks without their reasons.
  return node.parent !== undefined && (review?.line !== lineEnd(node).place || Boolean(review.mark && !review.why));
}

async function reviewLine(end: Node, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const [line, { game, reviews }] = [pathTo(end), state];
  const onReview = (ply: number, found: Review): void => {
    const node = line[ply];
    if (node && (lineEnd(node) === end || !reviews.has(node.place))) reviews.set(node.place, found);
    changed();
  };
  await review(game.kind, end, onReview, signal);
  // An action saves the review, and thinking goes on after it.
  if (!signal.aborted) act(() => {});
}
