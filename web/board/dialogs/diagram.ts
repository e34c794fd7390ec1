/** Share's diagram for print, of the line on the board or a part of it. */

import { byId, download } from "../dom";
import { diagram } from "../engine/coach";
import { goTo } from "../engine/game";
import { lineEnd } from "../outline";
import { act } from "../scheduler";
import { state } from "../state";

const panel = byId<HTMLDetailsElement>("diagram");
const first = byId<HTMLInputElement>("diagram-first");
const last = byId<HTMLInputElement>("diagram-last");
const preview = byId<HTMLImageElement>("diagram-preview");

/** A number outside the game counts as the nearest within it. */
async function drawChosen(): Promise<Blob> {
  const end = lineEnd(state.node);
  const within = (input: HTMLInputElement, least: number, blank: number): number =>
    Math.max(Math.min(Math.round(input.valueAsNumber) || blank, end.number), least);
  const from = within(first, 1, 1);
  await goTo(end);
  const text = await diagram(from, within(last, from, end.number)).finally(() => goTo(state.node));
  return new Blob([text], { type: "image/svg+xml" });
}

async function showPreview(): Promise<void> {
  if (!panel.open) return;
  const picture = await drawChosen();
  URL.revokeObjectURL(preview.src);
  preview.src = URL.createObjectURL(picture);
}

/** Offers every move of the line on the board. */
export function resetDiagram(): Promise<void> {
  first.value = "1";
  last.value = first.max = last.max = String(Math.max(lineEnd(state.node).number, 1));
  return showPreview();
}

export function mountDiagram(fileName: (ending: string) => string): void {
  panel.ontoggle = first.oninput = last.oninput = () => act(showPreview);
  byId("save-diagram").onclick = () => act(async () => download(await drawChosen(), fileName(".svg")));
}
