/** The list of moves: the game in two columns, with each variation below the move that it replaces. */

import { show } from "../current";
import { byId, type Child, h, patch } from "../dom";
import { type Node, pathTo } from "../outline";
import { say } from "../phrases";
import { act } from "../scheduler";
import { reviewOf, state, watch } from "../state";
import { MARK_SYMBOLS, shortScore } from "../words";

const list = byId("moves");
let drawnFrom: unknown[] = [];
let scrolledTo: string | undefined;

function moveButton(node: Node, isMain: boolean): HTMLElement {
  const review = state.mode === "study" ? reviewOf(node) : undefined;
  const [isCurrent, isPass] = [node === state.node, node.move === "pass"];
  return h(
    "button.move",
    {
      "aria-current": isCurrent && "step",
      "data-by": node.parent?.turn,
      "data-place": node.place,
      "data-ahead": isMain && !`${state.node.place} `.startsWith(`${node.place} `),
      tabindex: isCurrent ? 0 : -1,
      onclick: () => act(() => show(node.place)),
    },
    h("span.number", {}, !isPass && String(node.number)),
    h(
      "span.name",
      { "data-mark": review?.mark },
      isPass ? say.moves.pass : node.move,
      review?.mark ? MARK_SYMBOLS[review.mark] : node.glyph,
    ),
    isMain && review && h("span.value", {}, shortScore(review.after)),
  );
}

function remark({ comment }: Node): Child {
  return comment !== "" && h("bdi.comment", {}, comment);
}

function rivals({ children, next }: Node): Node[] {
  return children.filter((child) => child !== next);
}

/** The line that starts with `node`, and in brackets those that branch from it. */
function variation(node: Node, others: Child[] = []): Child[] {
  const branches = rivals(node).map((other) => h("span.branch", {}, variation(other)));
  return [moveButton(node, false), remark(node), others, node.next && variation(node.next, branches)];
}

function rows(): Child[] {
  const { root, end } = state.game;
  const invitation = state.mode === "play" ? say.moves.inviteToPlay : say.moves.inviteToStudy;
  return [
    remark(root),
    root.children.length === 0 && h("p.invitation", {}, invitation),
    pathTo(end).map((node) => [
      node.next && [moveButton(node.next, true), remark(node.next)],
      rivals(node).map((child) => h("div.variation", {}, variation(child))),
    ]),
  ];
}

function draw(): void {
  // A large tree is slow to draw, and the scores on the squares change far more often than it does.
  const sources = [say, state.game, state.node, state.mode, ...state.reviews.values()];
  if (sources.length !== drawnFrom.length || sources.some((source, index) => source !== drawnFrom[index])) {
    patch(list, rows());
  }
  drawnFrom = sources;

  const { clientWidth, clientHeight } = list;
  const current = list.querySelector<HTMLElement>("[aria-current]");
  const place = `${state.node.place} ${clientWidth} ${clientHeight} ${list.scrollWidth}`;
  // scrollIntoView would move the panel as well. On a phone the list is one row.
  if (place !== scrolledTo) {
    list.scrollTo((current?.offsetLeft ?? 0) - clientWidth / 2 + 32, (current?.offsetTop ?? 0) - clientHeight / 2 + 16);
  }
  scrolledTo = place;
}

export function mountMoves(): void {
  watch(draw);
}
