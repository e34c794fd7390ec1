/** The players with their counts, a line on how things stand, and a warning while a game is not saved. */

import { lastChoice, leaveVariation, setMode, tryLine } from "../actions";
import { timeLeft } from "../clock";
import { byId, type Child, h, patch, singleClick } from "../dom";
import { saveFailure } from "../library/database";
import { isOnMainLine, pathTo } from "../outline";
import { say } from "../phrases";
import { count, opposite, type Side } from "../position";
import { act } from "../scheduler";
import { isComputersTurn, isOver, mustPass, opponent, result, reviewOf, state, watch } from "../state";
import { clockFace, playerName, sideName, standing } from "../words";

/** In milliseconds. */
const SHORT_OF_TIME = 20_000;

function clock(side: Side): Child {
  if (!state.clock || state.mode !== "play" || state.draft) return undefined;
  const left = timeLeft(side);
  return h("span.clock", { role: "timer", "data-short": left <= SHORT_OF_TIME }, clockFace(left));
}

function player(side: Side): HTMLElement {
  const position = state.draft ?? state.node;
  const winner = state.draft ? "none" : result();
  return h(
    "div.player",
    { "data-active": winner === "none" ? position.turn === side : winner === side },
    h(`span.chip.${side}`, { role: "img", "aria-label": sideName(side) }),
    h("span.who", {}, h("bdi.name", { title: playerName(side) }, playerName(side)), clock(side)),
    state.game.kind === "othello" && h("span.count", {}, String(count(position, side))),
  );
}

function link(label: string, action: () => unknown): HTMLElement {
  return h("button.link", { onclick: singleClick(() => act(action)) }, label);
}

/** Only a game that the user played out was won or lost by the user. */
function outcome(): string {
  const { finish, node } = state;
  if (result() === "draw" || finish !== node.place) return standing();
  return result() === opponent().side ? say.status.youLost(standing()) : say.status.youWon(standing());
}

/** The computer's moves since the user last chose one, if the user has had to pass between them. */
function movesOverPass(): string[] {
  const since = pathTo(state.node).slice(pathTo(lastChoice() ?? state.game.root).length);
  const hasPassed = since.some(({ move, turn }) => move === "pass" && turn === opponent().side);
  return hasPassed ? since.map(({ move }) => move).filter((move) => move !== "pass") : [];
}

/** Whether the user's forced pass is about to be made, or has just been. */
function isPassing(): boolean {
  const { mode, isLive, draft, node } = state;
  return mode === "play" && isLive && !draft && !isOver() && (isComputersTurn() ? node.move === "pass" : mustPass());
}

function playStatus(): Child[] {
  const { node, hint, isLive } = state;
  const passed = node.move === "pass" && say.status.passed(sideName(opposite(node.turn)));
  if (isOver()) return [h("strong", {}, outcome()), link(say.status.review, () => setMode("study"))];
  if (!isLive && (mustPass() || isComputersTurn())) {
    return [h("span", {}, standing()), link(say.status.playOn, () => Object.assign(state, { isLive: true }))];
  }
  if (mustPass()) return [h("strong", {}, standing())];
  if (isComputersTurn()) return [h("span.thinking", {}, passed, say.status.thinking)];
  const missed = movesOverPass();
  const notice = missed.length > 0 && h("strong.passed", {}, say.status.youPassed(sideName(opponent().side), missed));
  return [h("span", {}, passed || notice, say.status.yourMove(hint))];
}

function studyStatus(): Child[] {
  const { game, node } = state;
  const [{ parent }, review] = [node, reviewOf(node)];
  const back = !isOnMainLine(node) && link(say.status.backToGame, leaveVariation);
  if (!parent || !review?.mark || isOver() || node.forfeit) return [h("span", {}, standing()), back];
  const lost = game.kind === "othello" ? Math.round(Number(review.loss)) : undefined;
  return [
    h("span", {}, h("strong", { "data-mark": review.mark }, say.marks[review.mark]), say.status.cost(node.move, lost)),
    link(say.status.tryMove(review.best), () => tryLine(parent.place, [review.best])),
  ];
}

function drawUnsaved(): void {
  const failure = saveFailure() as Error | undefined;
  byId("unsaved").hidden = !failure;
  const isFull = failure?.name === "QuotaExceededError";
  patch(byId("unsaved-reason"), failure && (isFull ? say.library.full : say.library.unavailable(failure.message)));
}

export function mountStatus(): void {
  watch(() => {
    patch(byId("players"), player("x"), player("o"));
    patch(byId("status"), state.mode === "play" ? playStatus() : studyStatus());
    patch(byId("banner"), isPassing() && say.status.youPass);
    drawUnsaved();
  });
  addEventListener("beforeunload", (event) => saveFailure() && event.preventDefault());
}
