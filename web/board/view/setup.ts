/** Setting up a position by hand. */

import { aside } from "../current";
import { askToOpen } from "../dialogs/open";
import { byId, h, patch } from "../dom";
import { loadRecord, readSnapshot, rules, useKind } from "../engine/game";
import { speak } from "../messages";
import type { Outline } from "../outline";
import { say } from "../phrases";
import { opposite, type Side, squareName } from "../position";
import { act } from "../scheduler";
import { type Draft, state, watch } from "../state";
import { sideName } from "../words";

export function startSetup(): void {
  state.draft ??= { cells: state.node.cells, turn: state.node.turn, brush: "X" };
  state.hint = undefined;
  byId("sheet").scrollTop = 0;
}

export function cancelSetup(): void {
  state.draft = undefined;
}

/** Puts the chosen disc on a square, or takes it off again. */
export function paint(square: string): void {
  const { draft } = state;
  if (!draft) return;
  draft.cells = draft.cells.replace(/./g, (cell, index: number) => {
    if (squareName(draft, index) !== square) return cell;
    const isCleared = cell === draft.brush || draft.brush === "-";
    speak(`${square} ${isCleared ? say.board.empty : sideName(draft.brush === "X" ? "x" : "o")}`);
    return isCleared ? "-" : draft.brush;
  });
}

/** Takes a position into Set up, if `text` is one, with or without its side to move. */
export async function pasteIntoSetup(text: string): Promise<boolean> {
  const { draft, game } = state;
  if (!draft) return false;
  const read = async (record: string): Promise<Outline> => {
    await useKind(game.kind);
    await loadRecord(record);
    return (await readSnapshot()).outline;
  };
  // Tic-tac-toe allows only one of the two sides.
  for (const side of ["", draft.turn, opposite(draft.turn)]) {
    const found = await aside(() => read(`${text.trim()}\n${side}`)).catch(() => undefined);
    if (!found) continue;
    const { kind, root } = found;
    if (kind !== game.kind || root.children.length > 0) return false;
    Object.assign(draft, { cells: root.cells, turn: root.turn });
    return true;
  }
  return false;
}

function form(draft: Draft): HTMLElement[] {
  const edit = (change: Partial<Draft>) => () => act(() => Object.assign(draft, change));
  const option = (isChosen: boolean, change: Partial<Draft>, label: string, side?: Side) =>
    h("button", { "aria-pressed": String(isChosen), onclick: edit(change) }, side && h(`span.chip.${side}`), label);
  const brush = (cell: string, side?: Side) =>
    option(draft.brush === cell, { brush: cell }, side ? sideName(side) : say.setup.empty, side);
  const turn = (side: Side) => option(draft.turn === side, { turn: side }, sideName(side), side);
  const group = (label: string, ...options: HTMLElement[]) =>
    h("div.field", { role: "group", "aria-label": label }, h("span", {}, label), h("div.segments", {}, options));
  const toUsualStart = () => act(async () => Object.assign(draft, (await rules)[state.game.kind].start));
  return [
    h("h2", {}, say.setup.title),
    group(say.setup.place, brush("X", "x"), brush("O", "o"), brush("-")),
    group(say.setup.toMove, turn("x"), turn("o")),
    h(
      "div.buttons",
      {},
      h("button.button", { onclick: edit({ cells: "-".repeat(draft.cells.length) }) }, say.setup.clear),
      h("button.button", { onclick: toUsualStart }, say.setup.usualStart),
      h("button.button", { onclick: askToOpen }, say.setup.paste),
    ),
  ];
}

export function mountSetup(): void {
  watch(() => patch(byId("setup"), state.draft && form(state.draft)));
}
