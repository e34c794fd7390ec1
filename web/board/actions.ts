/** What the user can do to the game. Each of these runs through `act`. */

import { restartTurn, timeLeft, timeSpent } from "./clock";
import { adopt, commit, currentEntry, show } from "./current";
import { goTo, loadRecord, play, promote, prune, setComment, setForfeit, setTimes, startGame } from "./engine/game";
import { bestMove, type Opponent } from "./engine/searches";
import type { Mode } from "./library/entry";
import { notify, speak } from "./messages";
import { branchPoint, lineEnd, lineThrough, type Node, type Place, pathTo } from "./outline";
import { say } from "./phrases";
import { isSame, opposite, type Side } from "./position";
import { leavePractice } from "./practice/session";
import { isComputersTurn, isForfeited, isOver, mustPass, opponent, reviewOf, state } from "./state";
import { sideName, standing } from "./words";

async function showNode(node: Node | undefined): Promise<void> {
  if (node) await show(node.place);
}

export function stepBack(): Promise<void> {
  return showNode(state.node.parent);
}

export function stepForward(): Promise<void> {
  return showNode(state.node.children[0]);
}

export function toStart(): Promise<void> {
  return showNode(state.game.root);
}

export function toEnd(): Promise<void> {
  return showNode(lineEnd(state.node));
}

export function leaveVariation(): Promise<void> {
  return showNode(branchPoint(state.node));
}

export function mistakes(): Node[] {
  return lineThrough(state.node).filter((node) => reviewOf(node)?.mark);
}

/** Goes to the nearest marked move of the line on the board, and round its end if need be. */
export function toMistake(direction: 1 | -1, isWanted: (node: Node) => boolean = () => true): Promise<void> {
  const marked = mistakes().filter(isWanted);
  if (direction < 0) marked.reverse();
  return showNode(marked.find(({ place }) => (place.length - state.node.place.length) * direction > 0) ?? marked[0]);
}

/** A game with the players' names is a record of what they played, so playing on never changes its main line. */
function hasPlayers(): boolean {
  return Boolean(state.game.tags.black || state.game.tags.white);
}

/** Whether a move from here belongs to the game itself, and is not just tried. */
function carriesOnTheGame(move: string): boolean {
  const { game, node, mode } = state;
  if (game.result !== "none") return false;
  if (node === game.end && move === "pass") return true;
  if (hasPlayers()) return false;
  if (mode === "play") return node === game.end || !currentEntry()?.isOpened;
  // A game against the computer waits while moves are tried.
  return node === game.end && !state.opponent;
}

/** Plays a move that is known to be legal. A line that is played out against the computer becomes the game. */
export async function advance(move: string): Promise<void> {
  // Moves that are typed into an empty game are nobody's game against the computer.
  if (state.mode === "study" && state.game.end === state.game.root) state.opponent = undefined;
  const { mode, clock, node } = state;
  const [spent, left] = [timeSpent(), timeLeft(node.turn)];
  await play(move, carriesOnTheGame(move) ? "main" : "variation");
  if (clock && mode === "play" && move !== "pass") {
    restartTurn();
    await setTimes(spent, left + clock.increment);
  }
  await commit();
  state.isLive = true;
  if (state.mode !== "play" || !isOver()) return;
  state.finish = state.node.place;
  if (!hasPlayers()) await promoteLine();
}

/** Plays the user's move, or says why not. */
export async function tryMove(square: string): Promise<void> {
  const legal = state.facts?.legal ?? [];
  if (legal.length === 0 || isOver()) notify(say.status.gameOver(standing()));
  else if (isComputersTurn() || mustPass()) state.isLive = true;
  else if (legal.includes(square)) await advance(square);
  else notify(say.status.illegal(sideName(state.node.turn), square, legal));
}

/** Plays a line that the engine gave for the position at `place`. */
export async function tryLine(place: Place, moves: string[]): Promise<void> {
  await show(place);
  if (state.node.place !== place) return;
  for (const move of moves) await advance(move);
}

/** Makes the line on the board the main line. */
export async function promoteLine(): Promise<void> {
  await promote();
  await commit();
}

/** The first move that Delete would take. A forced pass goes with the move that forced it. */
export function firstToDelete(): Node | undefined {
  return pathTo(state.node).findLast(({ parent, move }) => parent && move !== "pass");
}

export async function deleteFromHere(): Promise<void> {
  const first = firstToDelete();
  if (!first) return;
  const before = state.game.nodes.size;
  await prune(first);
  await commit();
  state.isLive = false;
  speak(say.notes.deleted(before - state.game.nodes.size));
}

export async function restoreDeleted(): Promise<void> {
  const deletion = state.deletions.at(-1);
  if (!deletion) return;
  await loadRecord(deletion.before);
  await commit();
  await show(deletion.place);
}

/** Sets the comment on the move at `place`, wherever the board has gone since it was typed. */
export async function comment(place: Place, text: string): Promise<void> {
  const node = state.game.nodes.get(place);
  if (!node || node.comment === text) return;
  await goTo(node);
  await setComment(text).finally(() => goTo(state.node));
  await commit();
}

async function forfeit(loser: Side, reason: "resignation" | "time"): Promise<void> {
  await setForfeit({ loser, reason });
  await commit();
  Object.assign(state, { finish: state.node.place, hint: undefined });
  speak(standing());
}

export function canResign(): boolean {
  return state.mode === "play" && state.node.parent !== undefined && !isOver() && !hasPlayers();
}

export async function resign(): Promise<void> {
  if (canResign()) await forfeit(opposite(opponent().side), "resignation");
}

/** Ends the game if the side to move has no time. A move may have come just before. */
export async function checkFlag(): Promise<void> {
  const { clock, node } = state;
  if (clock && !isOver() && timeLeft(node.turn) === 0) await forfeit(node.turn, "time");
}

async function takeBackForfeit(): Promise<void> {
  if (state.node.forfeit?.reason === "time") restartTurn();
  await setForfeit(undefined);
  await promoteLine();
  Object.assign(state, { finish: undefined, isLive: state.node.children.length === 0 });
}

export function canUndo(): boolean {
  return isForfeited() || state.deletions.length > 0 || lastChoice() !== undefined;
}

/** Goes back to the user's last choice. The moves since stay, and become a variation if another is played. */
export function undo(): Promise<void> {
  if (isForfeited()) return takeBackForfeit();
  if (state.deletions.length > 0) return restoreDeleted();
  return state.mode === "study" ? stepBack() : showNode(lastChoice()?.parent);
}

/** The user's last move against the computer. */
export function lastChoice(): Node | undefined {
  const choices = pathTo(state.node).filter(({ parent, move, isGiven }) => parent && move !== "pass" && !isGiven);
  return choices.findLast(({ turn }) => turn === opponent().side);
}

export function canHint(): boolean {
  return !(isOver() || isComputersTurn() || mustPass() || state.hint);
}

export async function hint(): Promise<void> {
  if (!canHint()) return;
  state.hint = await bestMove();
  if (state.hint) speak(say.status.hint(state.hint));
}

/** Makes the position that was set up by hand a game of its own, unless the engine refuses it. */
export async function acceptDraft(): Promise<void> {
  if (!state.draft) return;
  await startGame(state.game.kind, `${state.draft.cells} ${state.draft.turn}`);
  await adopt({ mode: "study" }, true);
}

/** Comes before anything that leaves Set up other than Cancel, so that the work is kept. */
export async function leaveSetup(): Promise<void> {
  if (state.draft && isSame(state.draft, state.node)) state.draft = undefined;
  await acceptDraft();
}

export async function setMode(mode: Mode): Promise<void> {
  await leaveSetup();
  await leavePractice();
  if (mode === state.mode) return;
  state.mode = mode;
  // Whoever takes over a game wants the move.
  if (mode === "play") state.opponent ??= { ...opponent(), side: opposite(state.node.turn) };
  await show(state.node.place);
}

export async function playFromHere(chosen: Opponent): Promise<void> {
  await leaveSetup();
  if (state.facts?.legal.length === 0) throw new Error(say.status.gameOver(standing()));
  if (chosen.side !== state.opponent?.side || state.node.forfeit) state.finish = undefined;
  Object.assign(state, { mode: "play", opponent: chosen, clock: undefined, hint: undefined, isLive: true });
}
