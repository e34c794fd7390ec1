/** The best lines, the bar beside the board, and what the book says. */

import { tryLine, tryMove } from "../actions";
import { byId, type Child, h, patch, singleClick } from "../dom";
import type { Facts, Line } from "../engine/searches";
import { say } from "../phrases";
import { count } from "../position";
import { act } from "../scheduler";
import { isOver, linesHere, reviewOf, state, watch } from "../state";
import { openingName, shortScore, sideName, standing } from "../words";
import { share } from "./graph";

const LINES_SHOWN = 3;

function bookMove({ move, score }: Facts["book"][number]): HTMLElement {
  const onclick = singleClick(() => act(() => tryMove(move)));
  return h("button.book-move", { onclick }, h("strong", {}, move), ` ${shortScore(score)}`);
}

function certainty({ kind, confidence, depth }: Line): string {
  return { estimate: say.analysis.estimate(depth), likely: say.analysis.likely(confidence), proof: say.analysis.proof }[
    kind
  ];
}

function headline(): Child[] {
  const best = linesHere()?.[0];
  if (isOver()) return [h("strong.value", {}, standing())];
  return [
    h("strong.value", {}, best ? shortScore(best.score) : "…"),
    h(
      "span.about",
      {},
      h("span", {}, say.analysis.forSide(sideName(state.node.turn))),
      h("span", {}, best ? certainty(best) : say.analysis.searching),
    ),
    h(
      "span.legend",
      { "aria-hidden": "true" },
      Object.entries(say.certainties).map(([kind, name]) => h("span.score", { "data-kind": kind }, name)),
    ),
  ];
}

function row(line: Line | undefined): HTMLElement {
  if (!line) return h("div.line");
  const { place } = state.node;
  // Keys reach the first move, and from there the next.
  const step = (move: string, index: number): HTMLElement =>
    h(
      "button",
      {
        tabindex: index > 0 && -1,
        onclick: singleClick(() => act(() => tryLine(place, line.moves.slice(0, index + 1)))),
      },
      move,
    );
  const score = h("span.score", { "data-kind": line.kind }, shortScore(line.score));
  return h("div.line", {}, score, h("span.moves", {}, line.moves.map(step)));
}

function opening(): Child[] {
  const { opening, book = [] } = state.facts ?? {};
  const { event, date } = state.game.tags;
  const moves = state.mode === "study" ? book : [];
  const title =
    (opening && openingName(opening)) ?? ([event, date].filter(Boolean).join(", ") || say.games[state.game.kind]);
  return [
    h("bdi.title", { title }, title),
    moves.length > 0 && h("span.book", {}, say.analysis.book),
    moves.slice(0, 3).map(bookMove),
  ];
}

/** The value for x of the position on the board, or NaN while nothing is known. */
function valueHere(): number {
  const { node, facts, game } = state;
  const best = linesHere()?.[0];
  if (best) return Number(best.score) * (node.turn === "x" ? 1 : -1);
  if (!isOver()) return Number(reviewOf(node)?.after);
  const sign = { x: 1, o: -1, draw: 0, none: 0 }[facts?.result ?? "none"];
  // The winner gets the empty squares.
  return game.kind === "othello" ? sign * (64 - 2 * Math.min(count(node, "x"), count(node, "o"))) : sign;
}

function drawBar(): void {
  const value = valueHere();
  if (!Number.isNaN(value)) byId("bar").style.setProperty("--share", String(share(value)));
}

export function mountAnalysis(): void {
  watch(() => {
    const rows = Array.from({ length: LINES_SHOWN }, (_, rank) => row(linesHere()?.[rank]));
    patch(byId("analysis"), h("div.headline", {}, headline()), rows);
    patch(byId("opening"), opening());
    drawBar();
  });
}
