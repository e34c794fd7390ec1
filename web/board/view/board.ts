/** The board: discs, legal moves, scores and marks. It is a grid with one stop for the Tab key. */

import { tryMove } from "../actions";
import { byId, type Child, h, patch } from "../dom";
import { layOut } from "../orientation";
import { say } from "../phrases";
import { flipped, type Position, squareName, width } from "../position";
import { answer, awaitsAnswer } from "../practice/session";
import { act } from "../scheduler";
import { changed, isComputersTurn, isOver, linesHere, reviewOf, state, watch } from "../state";
import { MARK_SYMBOLS, shortScore, sideName } from "../words";
import { drawnReason } from "./reason";
import { paint } from "./setup";

const board = byId("board");
/** Counted along the rows of the screen, as is each `seat`. */
let focused = 19;

function shown(): Position {
  return state.draft ?? state.node;
}

export function choose(square: string): void {
  if (state.draft) act(() => paint(square));
  else if (state.mode === "practice") awaitsAnswer() && act(() => answer(square));
  // Stopping the computer's search would make it start again.
  else if (!(isComputersTurn() && state.isLive && state.facts && !isOver())) act(() => tryMove(square));
}

/** A square on a phone has room for two digits. */
function scoreToFit(score: string): string {
  return shortScore(Math.abs(Number(score)) < 9.95 ? score : Number(Number(score).toFixed(0)));
}

/** What a square has besides its disc, and the words for that. */
function annotations(name: string): { children: Child[]; words: string[] } {
  const [{ facts, node }, lines, review] = [state, linesHere(), reviewOf(state.node)];
  if (state.draft || state.mode !== "study") return { children: [], words: [] };
  if (name === node.move && review?.mark) {
    return {
      children: [h("span.badge", { "data-mark": review.mark }, MARK_SYMBOLS[review.mark])],
      words: [say.marks[review.mark].toLowerCase()],
    };
  }
  // A score there would be the opponent's, and would be read as the better move's.
  if (review?.mark && name === review.best) {
    const better = say.board.betterThan(node.move);
    return { children: [h("span.better", { title: better }, "★")], words: [better] };
  }
  const line = lines?.find(({ moves }) => moves[0] === name);
  const book = facts?.book.find(({ move }) => move === name);
  const isBest = Number(line?.score) === Number(lines?.[0]?.score);
  return {
    children: [
      line && h("span.score", { "data-kind": line.kind, "data-best": isBest }, scoreToFit(line.score)),
      book && h("span.book", {}, shortScore(book.score)),
    ],
    words: [
      ...(line ? [`${shortScore(line.score)} ${say.certainties[line.kind]}`] : []),
      ...(book ? [`${say.analysis.book} ${shortScore(book.score)}`] : []),
    ],
  };
}

function square(index: number, seat: number, flips: number[], last: number): HTMLElement {
  const position = shown();
  const [name, cell, size] = [squareName(position, index), position.cells.charAt(index), width(position)];
  const side = cell === "X" ? "x" : cell === "O" ? "o" : undefined;
  const isUsersTurn = state.mode === "practice" ? awaitsAnswer() : !(isComputersTurn() && state.isLive);
  const isLegal = !state.draft && !isOver() && isUsersTurn && state.facts?.legal.includes(name);
  const reason = drawnReason();
  const isPointedAt = reason?.squares.includes(name);
  const { children, words } = annotations(name);
  const isNext = state.mode === "study" && !state.draft && state.node.next?.move === name;
  const { stable, winning } = state.features;
  const marksStable = state.preferences.showsStable && state.game.kind === "othello";
  const isStable = !state.draft && marksStable && stable.includes(name);
  const isWinning = !state.draft && winning.includes(name);
  const traits = [
    isStable && say.board.stable,
    isWinning && say.board.winning,
    index === last && say.board.last,
    isLegal && say.board.legal,
    name === state.hint && say.board.hint,
    ...words,
    isPointedAt && say.coach.causes[reason?.code ?? ""],
    isNext && say.board.next,
  ];
  const distance = Math.max(
    Math.abs((index % size) - (last % size)),
    Math.abs(Math.floor(index / size) - Math.floor(last / size)),
  );
  return h(
    "div.square",
    {
      role: "gridcell",
      tabindex: seat === focused ? 0 : -1,
      "aria-label": [name, side ? sideName(side) : say.board.empty, ...traits].filter(Boolean).join(", "),
      "data-square": name,
      "data-side": side,
      "data-legal": isLegal,
      "data-last": index === last,
      "data-flipped": flips.includes(index),
      "data-stable": isStable,
      "data-winning": isWinning,
      "data-next": isNext,
      "data-hint": name === state.hint,
      style: flips.includes(index) && `--distance: ${distance}`,
      onclick: () => choose(name),
    },
    h("span.disc", {}, h("span.face.x"), h("span.face.o")),
    children,
    isPointedAt && h("span.pointer"),
  );
}

function draw(): void {
  const [position, before] = [shown(), state.draft ? undefined : state.node.parent];
  const size = width(position);
  const flips = before ? flipped(before, position) : [];
  const last = before
    ? [...position.cells].findIndex((_, index) => squareName(position, index) === state.node.move)
    : -1;
  const { rows, top, left } = layOut(position, state.preferences.orientation);
  if (focused >= size * size) focused = 0;
  board.dataset.turn = position.turn;
  const row = (indices: number[], down: number): HTMLElement =>
    h(
      "div",
      { role: "row" },
      indices.map((index, across) => square(index, down * size + across, flips, last)),
    );
  const label = (text: string): HTMLElement => h("span", {}, text);
  patch(board, rows.map(row));
  patch(byId("columns"), top.map(label));
  patch(byId("rows"), left.map(label));
}

function onKey(event: KeyboardEvent): void {
  const [size, squares] = [width(shown()), board.querySelectorAll<HTMLElement>(".square")];
  const steps: Record<string, number[]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
  };
  const [across, down] = steps[event.key] ?? [];
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (across !== undefined && down !== undefined) {
    const within = (place: number) => Math.min(Math.max(place, 0), size - 1);
    focused = within(Math.floor(focused / size) + down) * size + within((focused % size) + across);
    squares[focused]?.focus();
    changed();
  } else if (event.key === "Enter" || event.key === " ") {
    choose(squares[focused]?.dataset.square ?? "");
  } else {
    return;
  }
  event.preventDefault();
}

export function mountBoard(): void {
  board.onkeydown = onKey;
  board.addEventListener("focusin", ({ target }) => {
    focused = [...board.querySelectorAll(".square")].indexOf(target as Element);
  });
  // After a click the arrow keys should step through the game, so the board does not take the focus.
  board.onmousedown = (event) => {
    event.preventDefault();
    (document.activeElement as HTMLElement | null)?.blur();
  };
  watch(draw);
}
