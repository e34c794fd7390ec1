/** Copying and saving the game, and the link to it. */

import { leaveSetup } from "../actions";
import { aside, currentEntry } from "../current";
import { byId, download, patch } from "../dom";
import { type Export, exportLine, exportTree } from "../engine/game";
import { linkHere } from "../link";
import { notify, plainly } from "../messages";
import { isOnMainLine, lineEnd, type Node } from "../outline";
import { say } from "../phrases";
import { act } from "../scheduler";
import { state, watch } from "../state";
import { boardImage } from "../view/image";
import { titleOf } from "../words";
import { mountDiagram, resetDiagram } from "./diagram";

const dialog = byId<HTMLDialogElement>("share-dialog");
const link = byId<HTMLInputElement>("link");
const record = byId<HTMLTextAreaElement>("record");
const format = byId<HTMLSelectElement>("format");
const scope = byId<HTMLSelectElement>("scope");
/** The node that the dialog was filled for. The computer may move while it is open. */
let shared: Node | undefined;

function exportChosen(): Promise<Export> {
  const end = lineEnd(state.node);
  return scope.value === "line" ? aside(() => exportLine(end, format.value)) : exportTree(format.value);
}

async function fill(): Promise<void> {
  try {
    [record.value, shared] = ["", undefined];
    link.value = await linkHere();
    await resetDiagram();
    const { text, warnings } = await exportChosen();
    record.value = text;
    patch(byId("left-out"), warnings.map(plainly).join(" "));
  } finally {
    shared = state.node;
  }
}

async function copy(source: HTMLInputElement | HTMLTextAreaElement): Promise<void> {
  source.select();
  try {
    await navigator.clipboard.writeText(source.value.trimEnd());
    notify(say.share.copied);
  } catch {
    notify(say.share.copyByHand);
  }
}

/** The game's title in the library and its date, or else when it was begun here. */
function fileName(ending: string): string {
  const entry = currentEntry();
  if (!entry) return state.game.kind + ending;
  // Sweden writes a local time in ISO order.
  const when = state.game.tags.date ?? new Date(entry.created).toLocaleString("sv").slice(0, 16).replace(":", "");
  return (entry.name || `${titleOf(entry)} ${when}`) + ending;
}

export function offerToShare(): void {
  act(async () => {
    await leaveSetup();
    const { game, node } = state;
    const hasVariations = [...game.nodes.values()].some((node) => !isOnMainLine(node));
    scope.value = isOnMainLine(node) ? "game" : "line";
    byId("scope-field").hidden = !hasVariations;
    // A list of moves has no place for another start.
    if (format.value === "moves" && (await linkHere()).includes("&start=")) format.value = "ggf";
    dialog.showModal();
    await fill();
  });
}

export function mountShare(): void {
  mountDiagram(fileName);
  format.onchange = scope.onchange = () => act(fill);
  byId("copy-link").onclick = () => copy(link);
  byId("copy-record").onclick = () => copy(record);
  byId("save-image").onclick = () =>
    act(async () => download(await boardImage(), fileName(` (${state.node.number}).png`)));
  byId("save-record").onclick = () =>
    act(async () =>
      download(
        new Blob([(await exportChosen()).text]),
        fileName(format.value === "moves" ? ".txt" : `.${format.value}`),
      ),
    );
  watch(() => {
    if (!dialog.open || !shared || shared.place === state.node.place) return;
    shared = undefined;
    act(fill);
  });
}
