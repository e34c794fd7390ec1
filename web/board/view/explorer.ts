/** Study's explorer: what the opened files, or the library's games, played from the position on the board. */

import { Refusal } from "../../client/banmen";
import { tryMove } from "../actions";
import { currentEntry, show } from "../current";
import { gameButton } from "../dialogs/game-list";
import { lastListing } from "../dialogs/open";
import { byId, type Child, h, patch, singleClick } from "../dom";
import { collect, type Exploration, explore, type Filters, type FoundGame, type Visits } from "../engine/explorer";
import { uploadFiles, uploadText } from "../engine/uploads";
import { allEntries } from "../library/database";
import type { Entry } from "../library/entry";
import { pathTo } from "../outline";
import { say } from "../phrases";
import { openFromLibrary, openListed } from "../replace";
import { act } from "../scheduler";
import { changed, state, watch } from "../state";
import { pairing, titleOf } from "../words";

const GAMES_LISTED = 30;

const panel = byId<HTMLDetailsElement>("explorer");
const form = byId<HTMLFormElement>("explorer-filters");

/** What the engine has collected: the files, or else the library as it was when some game came to the board. */
let collected: { from: unknown; entries: Entry[] | undefined } | undefined;
let found: Exploration | "collecting" | "badDate" | undefined;
/** The files that the form last saw, so that opening others can turn it to them. */
let offered = lastListing();

function field(name: "source" | keyof Filters): HTMLInputElement {
  return form.elements.namedItem(name) as HTMLInputElement;
}

function source(): unknown {
  if (offered !== lastListing()) field("source").value = "files";
  offered = lastListing();
  return field("source").value === "files" ? offered : currentEntry()?.id;
}

async function collectSource(): Promise<void> {
  const [from, { files, games }] = [source(), lastListing()];
  const entries = field("source").value === "files" ? undefined : (await allEntries()).reverse();
  collected = { from, entries };
  if (!entries) await uploadFiles(files).then(() => collect([...new Set(games.map(({ file }) => file))]));
  else await collect(entries.length > 0 ? [await uploadText(entries.map(({ record }) => record).join(""))] : []);
}

/** Brings the explorer up to date, as a step of the page's thinking. */
export async function lookUpGames(signal: AbortSignal): Promise<void> {
  if (!panel.open) return;
  if (!collected || collected.from !== source()) {
    found = "collecting";
    // An action, since nothing else may upload meanwhile. It aborts this thinking, which starts again after it.
    act(collectSource);
    signal.throwIfAborted();
  }
  const value = (name: keyof Filters): string => field(name).value.normalize("NFKC").trim();
  const filters = {
    player: field("player").value.trim(),
    side: value("side"),
    since: value("since"),
    until: value("until"),
  };
  found = await explore(filters, GAMES_LISTED).catch((error: unknown) => {
    if (error instanceof Refusal && error.code === "syntax") return "badDate" as const;
    throw error;
  });
  changed();
  signal.throwIfAborted();
}

/** Opens a game at the position that it was found by. */
async function openFound(game: FoundGame, entry: Entry | undefined): Promise<void> {
  const [{ files, games }, empties] = [lastListing(), state.node.cells.split("-").length];
  const listed = games.find(({ file, number }) => file === game.file && number === game.number);
  if (entry) await openFromLibrary(entry.id);
  else if (listed) await openListed(files, listed);
  state.mode = "study";
  await show(pathTo(state.game.end).find(({ cells }) => cells.split("-").length === empties)?.place ?? "");
}

function moveRow([move, { games, x, draws, o }]: [string, Visits], total: number): HTMLElement {
  const part = (name: string, count: number): HTMLElement => {
    const share = Math.round((100 * count) / (x + draws + o));
    return h(`span.${name}`, { style: `flex: ${count}` }, share >= 15 && `${share}%`);
  };
  return h(
    "button.played",
    {
      type: "button",
      "aria-label": say.coach.explorer.played(move, games, x, draws, o),
      onclick: singleClick(() => act(() => tryMove(move))),
    },
    h("strong", {}, move === "pass" ? say.moves.pass : move),
    h("span.count", {}, games.toLocaleString(document.documentElement.lang)),
    h("span.count", {}, `${Math.round((100 * games) / total)}%`),
    h("span.results", {}, part("x", x), part("draws", draws), part("o", o)),
  );
}

function gameRow(game: FoundGame): HTMLElement {
  const [{ tags, number, counts }, entry] = [game, collected?.entries?.[game.number - 1]];
  const title = entry ? titleOf(entry) : (pairing(tags) ?? say.open.game(number));
  const details = [tags.event, tags.date ?? (entry && say.list.when(entry.updated))];
  return gameButton(title, details, counts.join("–"), () => act(() => openFound(game, entry)));
}

function results(): Child[] {
  if (typeof found !== "object") return [found && h("p", {}, say.coach.explorer[found])];
  const { total, moves, games } = found;
  return [
    moves.map((move) => moveRow(move, total.games)),
    h("p", {}, say.coach.explorer.reached(total.games, games.length)),
    games.map(gameRow),
  ];
}

export function mountExplorer(): void {
  // An action ends the engine's analysis, and thinking then starts with the explorer.
  form.oninput = () => act(() => {});
  form.onsubmit = (event) => event.preventDefault();
  const forgetLibrary = (): void => {
    if (collected?.entries) collected = undefined;
  };
  // Games may have been deleted, named or imported there.
  byId("library-dialog").addEventListener("close", () => panel.open && act(forgetLibrary));
  panel.ontoggle = () => {
    forgetLibrary();
    act(() => panel.open && panel.scrollIntoView({ block: "start" }));
  };
  watch(() => {
    byId<HTMLOptionElement>("explore-files").disabled = lastListing().games.length === 0;
    field("side").disabled = field("player").value.trim() === "";
    if (panel.open) patch(byId("explored"), results());
  });
}
