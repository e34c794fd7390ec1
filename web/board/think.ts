/** What the page does by itself: it replies, passes, analyses and reviews. */

import { advance } from "./actions";
import { clockLimits } from "./clock";
import { analyse, chooseMove, type Line, review } from "./engine/searches";
import { speak } from "./messages";
import { lineEnd, lineThrough, type Node, pathTo } from "./outline";
import { act } from "./scheduler";
import { changed, isComputersTurn, isOver, linesHere, mustPass, opponent, reviewOf, state } from "./state";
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

  if (state.isLive && mustPass() && !node.forfeit) {
    await pause(PASS_PAUSE);
    if (!signal.aborted) act(() => advance("pass"));
  } else if (state.isLive && !isOver() && isComputersTurn()) {
    const [move] = await Promise.all([chooseMove(opponent(), clockLimits()), pause(REPLY_PAUSE)]);
    if (!signal.aborted) act(() => advance(move));
  } else if (state.mode === "study") {
    if (!linesHere()) await look(FIRST_LOOK, signal);
    const unreviewed = lineThrough(node).findLast(needsReview);
    if (unreviewed) await reviewLine(lineEnd(unreviewed), signal);
    else await look(LONG_LOOK, signal);
  }
}

/** How far a search has got. The next one starts shallow, and must not replace what is better. */
function progress(lines: Line[] = []): number {
  return lines.reduce((sum, { depth, confidence }) => sum + depth + confidence, 0);
}

async function look(milliseconds: number, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const { node, facts, lines: found } = state;
  if (isOver() || linesHere()?.every(({ kind }) => kind === "proof")) return;
  await analyse(facts?.legal.length ?? 0, milliseconds, (lines) => {
    if (progress(lines) >= progress(found.get(node.place))) found.set(node.place, lines);
    changed();
  });
}

/** A move is judged by the review of its own line, so its mark does not depend on where the user has been. */
export function needsReview(node: Node): boolean {
  return node.parent !== undefined && reviewOf(node)?.line !== lineEnd(node).place;
}

async function reviewLine(end: Node, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const [line, { reviews }] = [pathTo(end), state];
  await review(end, (ply, found) => {
    const node = line[ply];
    if (node && (lineEnd(node) === end || !reviews.has(node.place))) reviews.set(node.place, found);
    changed();
  });
  // An action saves the review, and thinking goes on after it.
  if (!signal.aborted) act(() => {});
}
