/** The value of the line on the board, move by move, with its mistakes. */

import { toMistake } from "../actions";
import { show } from "../current";
import { byId, type Child, h, patch, svg } from "../dom";
import type { Mark } from "../engine/searches";
import { lineThrough, type Node } from "../outline";
import { say } from "../phrases";
import type { Side } from "../position";
import { act } from "../scheduler";
import { changed, reviewOf, state, watch } from "../state";
import { needsReview } from "../think";
import { MARK_SYMBOLS, sideName } from "../words";

/** In pixels. */
const REACH = 12;

const graph = byId("graph");
/** The move under the pointer, which a click would go to. */
let pointed: Node | undefined;

/** The part of a bar that is x's at this value. Small leads get most of the room. */
export function share(value: number): number {
  return 0.5 + 0.46 * Math.tanh(value / (state.game.kind === "othello" ? 26 : 0.8));
}

function across(line: Node[], ply: number): number {
  return (100 * ply) / Math.max(line.length - 1, 1);
}

function down(value: string): number {
  return 100 - 100 * share(Number(value));
}

function curve(line: Node[]): SVGElement {
  const points = line.flatMap((node, ply) => {
    const value = reviewOf(node)?.after ?? line.slice(ply + 1, ply + 2).map(reviewOf)[0]?.before;
    return value === undefined ? [] : [{ x: across(line, ply), y: down(value) }];
  });
  const [first, last] = [points[0]?.x ?? 0, points.at(-1)?.x ?? 0];
  const outline = points.map(({ x, y }) => `${x},${y}`).join(" ");
  const area = (side: Side, edge: number) =>
    svg("polygon", { class: side, points: `${first},${edge} ${outline} ${last},${edge}` });
  const now = across(line, line.indexOf(state.node));
  return svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    area("o", 0),
    area("x", 100),
    svg("path", { class: "even", d: "M0 50H100" }),
    svg("path", { class: "now", d: `M${now} 0V100` }),
  );
}

function dots(line: Node[]): Child[] {
  return line.map((node, ply) => {
    const review = reviewOf(node);
    if (!review?.mark) return undefined;
    const style = `left: ${across(line, ply)}%; top: ${down(review.after)}%`;
    return h("span.dot", { "data-mark": review.mark, "data-move": node.move, "data-pointed": node === pointed, style });
  });
}

/** The move that a click means. Marks overlap and fingers miss, so it is the nearest mark within reach, if any. */
function nodeAt({ clientX, clientY }: MouseEvent): Node | undefined {
  const line = lineThrough(state.node);
  const { left, top, width, height } = graph.getBoundingClientRect();
  const [x, y] = [clientX - left, clientY - top];
  const distances = line
    .map(reviewOf)
    .map((review, ply) =>
      review?.mark
        ? Math.hypot(x - (across(line, ply) * width) / 100, y - (down(review.after) * height) / 100)
        : Infinity,
    );
  const least = Math.min(...distances);
  return line[least <= REACH ? distances.indexOf(least) : Math.round((x / width) * (line.length - 1))];
}

function tally(line: Node[], side: Side): HTMLElement {
  const counts = (Object.keys(MARK_SYMBOLS) as Mark[]).map((mark) => {
    const marked = line.filter((node) => reviewOf(node)?.mark === mark && node.turn !== side);
    const label = say.review.tally(sideName(side), marked.length, mark);
    const onclick = () => act(() => toMistake(1, (node) => marked.some(({ place }) => place === node.place)));
    const symbol = h("strong", { "data-mark": mark }, MARK_SYMBOLS[mark]);
    return h(
      "button",
      { title: label, "aria-label": label, disabled: marked.length === 0, onclick },
      `${marked.length} `,
      symbol,
    );
  });
  return h("div.tally", {}, h(`span.chip.${side}`), counts);
}

function draw(): void {
  const line = lineThrough(state.node);
  const mark = pointed && reviewOf(pointed)?.mark;
  byId("review").hidden = line.length === 1;
  graph.title = pointed?.parent ? say.review.pointed(pointed.move, mark && say.marks[mark]) : "";
  patch(graph, curve(line), dots(line));
  patch(byId("tallies"), tally(line, "x"), tally(line, "o"));
  const [moves, waiting] = [line.length - 1, line.filter(needsReview).length];
  patch(byId("reviewing"), waiting > 0 && h("span.thinking", {}, say.review.running(moves - waiting, moves)));
}

export function mountGraph(): void {
  graph.onclick = (event) => {
    const node = nodeAt(event);
    if (node) act(() => show(node.place));
  };
  graph.onmousemove = graph.onmouseleave = (event) => {
    pointed = event.type === "mousemove" ? nodeAt(event) : undefined;
    changed();
  };
  watch(draw);
}
