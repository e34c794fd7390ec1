/** The players with their counts, a line on how things stand, and a warning while a game is not saved. */

import { leaveVariation, setMode, tryLine } from "../actions";
import { byId, type Child, h, patch, singleClick } from "../dom";
import { saveFailure } from "../library/database";
import { isOnMainLine } from "../outline";
import { say } from "../phrases";
import { count, opposite, type Side } from "../position";
import { act } from "../scheduler";
import { isComputersTurn, isOver, mustPass, opponent, reviewOf, state, watch } from "../state";
import { playerName, sideName, standing } from "../words";

function player(side: Side): HTMLElement {
  const position = state.draft ?? state.node;
  const result = state.draft ? "none" : (state.facts?.result ?? "none");
  return h(
    "div.player",
    { "data-active": result === "none" ? position.turn === side : result === side },
    h(`span.chip.${side}`, { role: "img", "aria-label": sideName(side) }),
    h("bdi.name", { title: playerName(side) }, playerName(side)),
    state.game.kind === "othello" && h("span.count", {}, String(count(position, side))),
  );
}

function link(label: string, action: () => unknown): HTMLElement {
  return h("button.link", { onclick: singleClick(() => act(action)) }, label);
}

/** Only a game that the user played out was won or lost by the user. */
function outcome(): string {
  const { facts, finish, node } = state;
  if (facts?.result === "draw" || finish !== node.place) return standing();
  return facts?.result === opponent().side ? say.status.youLost(standing()) : say.status.youWon(standing());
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
  return [h("span", {}, passed, say.status.yourMove(hint))];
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
    drawUnsaved();
  });
  addEventListener("beforeunload", (event) => saveFailure() && event.preventDefault());
}
