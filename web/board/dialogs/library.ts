/** The library's list: searching, opening, naming and deleting games, and exporting and importing them all. */

import { leaveSetup } from "../actions";
import { aside, currentEntry, keep, openBlank } from "../current";
import { byId, type Child, download, h, patch, singleClick, svg } from "../dom";
import { exportLibrary, importLibrary } from "../library/archive";
import { allEntries, type Checkout, remove, rename, save } from "../library/database";
import type { Entry } from "../library/entry";
import { complain, notify } from "../messages";
import { squaresOf } from "../outline";
import { say } from "../phrases";
import { openFromLibrary } from "../replace";
import { act } from "../scheduler";
import { state } from "../state";
import { titleOf } from "../words";
import { gameButton, MOST_SHOWN, matching } from "./game-list";

const PENCIL = "M4 20l1-4.5L16 4.5l3.5 3.5-11 11zM13.5 7l3.5 3.5";
const BIN = "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13";

const dialog = byId<HTMLDialogElement>("library-dialog");
const list = byId("library-games");
const search = byId<HTMLInputElement>("library-search");
const chooser = byId<HTMLInputElement>("library-chooser");

let entries: Entry[] = [];
/** Each keeps its row until the page is left, so that it can be had back. */
const deleted = new Set<Checkout>();
let renaming: string | undefined;

async function refresh(): Promise<void> {
  entries = [...(await allEntries()), ...Array.from(deleted, ({ entry }) => entry)];
  entries.sort((one, other) => other.updated - one.updated);
  draw();
}

function change(action: () => Promise<void>): void {
  act(() => action().then(keep).finally(refresh));
}

async function deleteGame(id: string): Promise<void> {
  if (currentEntry()?.id === id) await leaveSetup();
  const checkout = await remove(id);
  if (checkout) deleted.add(checkout);
  // Otherwise the next move would put it back.
  if (currentEntry()?.id === id) await openBlank(state.game.kind, { mode: "study" });
}

async function restoreGame(checkout: Checkout): Promise<void> {
  if (deleted.delete(checkout)) await save(checkout);
}

function startRenaming(entry: Entry): void {
  renaming = entry.id;
  draw();
  const input = list.querySelector("input");
  if (!input) return;
  input.value = entry.name;
  input.focus();
  input.select();
  input.onblur = () => {
    const name = input.value.trim();
    [renaming, input.onblur] = [undefined, null];
    change(async () => (name === entry.name ? undefined : rename(entry.id, name)));
  };
  input.onkeydown = (event) => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    // Escape would close the whole dialog.
    event.preventDefault();
    if (event.key === "Escape") input.value = entry.name;
    input.blur();
  };
}

function iconButton(label: string, path: string, run: () => void): HTMLElement {
  const icon = svg("svg", { "aria-hidden": "true", viewBox: "0 0 24 24" }, svg("path", { d: path }));
  return h("button.icon", { type: "button", title: label, "aria-label": label, onclick: singleClick(run) }, icon);
}

function details({ summary, updated }: Entry): (string | false | undefined)[] {
  const { kind, tags, mainLine, variations } = summary;
  return [
    say.list.when(updated),
    kind !== "othello" && say.games[kind],
    say.list.moves(squaresOf(mainLine).length),
    variations > 0 && say.list.variations(variations),
    tags.event,
    tags.date,
  ];
}

function searchable(entry: Entry): string {
  const { tags, mainLine, comments } = entry.summary;
  const texts = [titleOf(entry), ...details(entry), ...Object.values(tags), squaresOf(mainLine).join(""), comments];
  return texts.filter(Boolean).join(" ");
}

function row(entry: Entry): HTMLElement {
  const { id, summary } = entry;
  const title = titleOf(entry);
  const gone = [...deleted].find((checkout) => checkout.entry === entry);
  if (gone) {
    const undo = h(
      "button.link",
      { type: "button", onclick: singleClick(() => change(() => restoreGame(gone))) },
      say.library.undo,
    );
    return h("div.entry.deleted", {}, h("bdi", {}, say.library.deleted(title)), undo);
  }
  if (id === renaming) {
    return h("div.entry", {}, h("input", { "aria-label": say.library.name, placeholder: title, maxlength: 200 }));
  }
  const counts = summary.kind === "othello" ? summary.counts.join("–") : "";
  return h(
    "div.entry",
    { "data-current": id === currentEntry()?.id },
    gameButton(title, details(entry), counts, () => change(() => openFromLibrary(id))),
    iconButton(say.library.rename(title), PENCIL, () => startRenaming(entry)),
    iconButton(say.library.delete(title), BIN, () => change(() => deleteGame(id))),
  );
}

function draw(): void {
  const wanted = matching(entries, search.value, searchable);
  const section = (isKept: boolean): Child[] =>
    wanted
      .filter((entry) => entry.isKept === isKept)
      .slice(0, MOST_SHOWN)
      .map(row);
  const [kept, recent] = [section(true), section(false)];
  const found = wanted.filter((entry) => ![...deleted].some((checkout) => checkout.entry === entry)).length;
  patch(list, kept, recent.length > 0 && h("h3", {}, say.library.recent), recent);
  patch(byId("library-found"), entries.length > 0 ? say.list.found(found, MOST_SHOWN) : say.library.empty);
}

export function showLibrary(): void {
  search.value = "";
  dialog.showModal();
  // It needs no engine, so the games can be exported even if that does not start.
  refresh().catch(complain);
  change(async () => {});
  // A browser may clear a site's storage when its disk is low, unless it grants this.
  void navigator.storage?.persist?.();
}

export async function importFile(file: File): Promise<void> {
  const outcome = await aside(() => importLibrary(file));
  for (const open of document.querySelectorAll("dialog")) if (open !== dialog) open.close();
  if (!dialog.open) dialog.showModal();
  await refresh();
  notify(outcome);
}

async function exportAll(): Promise<void> {
  download(await exportLibrary(), `banmen-library-${new Date().toISOString().slice(0, 10)}.json`);
}

export function mountLibrary(): void {
  search.oninput = draw;
  for (const id of ["export-library", "export-unsaved"]) byId(id).onclick = () => exportAll().catch(complain);
  byId("import-library").onclick = () => chooser.click();
  chooser.onchange = () => {
    const [file] = chooser.files ?? [];
    chooser.value = "";
    if (file) act(() => importFile(file));
  };
}
