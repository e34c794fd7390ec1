/**
 * The clocks of a timed game. The game's record has what was left after each move, so Undo gives time back.
 * All that is kept here is how long the move in progress has taken.
 */

import { currentEntry } from "./current";
import { pathTo } from "./outline";
import type { Side } from "./position";
import { changed, isOver, mustPass, state, watch } from "./state";
import { readTurn, saveTurn, type Turn } from "./tab";

// In milliseconds.
const TICK = 100;
/** What the page's pauses and its drawing may cost the computer for each empty square, which no search can use. */
const RESERVE = 400;

const NO_TURN: Turn = { key: "", spent: 0 };

let turn = readTurn() ?? NO_TURN;
let ticker: number | undefined;

function turnKey(): string {
  return `${currentEntry()?.id} ${state.node.place}`;
}

export function timeSpent(): number {
  return turn.key === turnKey() ? Math.round(turn.spent) : 0;
}

export function restartTurn(): void {
  turn = NO_TURN;
}

export function timeLeft(side: Side): number {
  const { node, clock } = state;
  if (node.forfeit?.reason === "time" && node.forfeit.loser === side) return 0;
  const last = pathTo(node).findLast(({ parent, left }) => parent?.turn === side && left !== undefined);
  return Math.max((last?.left ?? clock?.time ?? 0) - (side === node.turn ? timeSpent() : 0), 0);
}

/** The limits of the computer's search, which are none in a game with no clock. */
export function clockLimits(): string {
  const { node, clock } = state;
  const time = timeLeft(node.turn) - RESERVE * (node.cells.split("-").length - 1);
  return clock ? `time ${Math.max(time, TICK)} inc ${clock.increment}` : "";
}

/** The first move is free, so a game can wait to be begun. */
function isRunning(): boolean {
  const { clock, mode, isLive, draft, node } = state;
  const hasBegun = pathTo(node).some(({ left }) => left !== undefined);
  return (
    Boolean(clock) && mode === "play" && isLive && hasBegun && !(draft || isOver() || mustPass() || document.hidden)
  );
}

function start(onFlag: () => void): number {
  let before = performance.now();
  return setInterval(() => {
    const [now, left] = [performance.now(), timeLeft(state.node.turn)];
    if (isRunning() && !document.querySelector("dialog[open]")) {
      turn = { key: turnKey(), spent: timeSpent() + now - before };
      const after = timeLeft(state.node.turn);
      if (after === 0) onFlag();
      else if (Math.ceil(after / 1000) !== Math.ceil(left / 1000)) changed();
    }
    before = now;
  }, TICK);
}

/** Runs the clock of the side to move, and calls `onFlag` when it has no time. */
export function mountClock(onFlag: () => void): void {
  const startOrStop = (): void => {
    if (!isRunning()) clearInterval(ticker);
    ticker = isRunning() ? (ticker ?? start(onFlag)) : undefined;
  };
  watch(startOrStop);
  document.addEventListener("visibilitychange", startOrStop);
  addEventListener("pagehide", () => saveTurn(turn));
}
