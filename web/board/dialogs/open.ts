/** Opening games: pasted, dropped or chosen from a disk, and picking one of many. */

import { aside } from "../current";
import { byId, patch } from "../dom";
import { type ListedGame, type Listing, listGames } from "../engine/files";
import { isArchive } from "../library/archive";
import { isLink } from "../link";
import { dismiss, notify, plainly } from "../messages";
import { say } from "../phrases";
import { openLink, openListed } from "../replace";
import { act } from "../scheduler";
import { state } from "../state";
import { pasteIntoSetup } from "../view/setup";
import { pairing } from "../words";
import { gameButton, MOST_SHOWN, matching } from "./game-list";
import { importFile } from "./library";

const dialog = byId<HTMLDialogElement>("open-dialog");
const picker = byId<HTMLDialogElement>("pick-dialog");
const pasted = byId<HTMLTextAreaElement>("pasted");
const search = byId<HTMLInputElement>("search");
const chooser = byId<HTMLInputElement>("chooser");
/** The last list that there was to pick from. */
let listing: Listing = { files: [], games: [], problems: [] };

export function lastListing(): Listing {
  return listing;
}

function drawPicker(): void {
  const { files, games, problems } = listing;
  const wanted = matching(games, search.value, ({ number, tags }) =>
    [say.open.game(number), ...Object.values(tags)].join(" "),
  );
  const row = (game: ListedGame): HTMLElement => {
    const { tags, number, squares, counts } = game;
    const details = [pairing(tags) && say.open.game(number), tags.event, tags.date, say.list.moves(squares)];
    return gameButton(pairing(tags) ?? say.open.game(number), details, counts.join("–"), () =>
      act(() => openListed(files, game)),
    );
  };
  patch(byId("entries"), wanted.slice(0, MOST_SHOWN).map(row));
  patch(byId("found"), say.list.found(wanted.length, MOST_SHOWN));
  patch(byId("problems"), problems[0] && say.open.problems(problems.length, plainly(problems[0])));
}

function showPicker(): void {
  for (const open of document.querySelectorAll("dialog")) open.close();
  dismiss();
  drawPicker();
  picker.showModal();
}

async function listEitherKind(files: File[]): Promise<Listing> {
  const found = await listGames(state.game.kind, files);
  if (found.games.length > 0 || state.game.kind === "othello") return found;
  const asOthello = await listGames("othello", files);
  return asOthello.games.length > 0 ? asOthello : found;
}

async function openFiles(files: File[]): Promise<void> {
  if (files[0] && files.length === 1 && (await isArchive(files[0]))) return importFile(files[0]);
  notify(say.open.reading);
  const found = await aside(() => listEitherKind(files));
  const [first, second] = found.games;
  if (!first) throw new Error(found.problems[0] ? say.open.refused(plainly(found.problems[0])) : say.open.noGames);
  if (!second && found.problems.length === 0) return openListed(files, first);
  listing = found;
  search.value = "";
  showPicker();
  byId("entries").scrollTop = 0;
}

function openText(text: string): void {
  act(async () => {
    if (text.trim() === "") throw new Error(say.open.noText);
    if (isLink(text)) await openLink(text);
    else if (await pasteIntoSetup(text)) dialog.close();
    else await openFiles([new File([text], say.open.pasted)]);
    pasted.value = "";
  });
}

function openTransfer(transfer: DataTransfer | null): void {
  const [files, text] = [[...(transfer?.files ?? [])], transfer?.getData("text/plain") ?? ""];
  // A spreadsheet copies a picture of its cells along with their text.
  if (files.some(({ type }) => !type.startsWith("image/")) || (files.length > 0 && !text)) act(() => openFiles(files));
  else openText(text);
}

export function askToOpen(): void {
  byId("pick-again").hidden = listing.games.length < 2;
  dialog.showModal();
}

export function mountOpen(): void {
  byId("open-text").onclick = () => openText(pasted.value);
  byId("choose-file").onclick = () => chooser.click();
  byId("pick-again").onclick = showPicker;
  search.oninput = () => {
    drawPicker();
    byId("entries").scrollTop = 0;
  };
  chooser.onchange = () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    act(() => openFiles(files));
  };
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (!(target instanceof Element && target.matches("input, textarea"))) openTransfer(clipboardData);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    openTransfer(event.dataTransfer);
  });
}
