/** The whole library as one JSON file. */

import { loadRecord, readSnapshot } from "../engine/game";
import { reasonFor } from "../messages";
import { say } from "../phrases";
import { allEntries, merge } from "./database";
import { type Entry, isSoundView, newEntry } from "./entry";

const FORMAT = "banmen-library";
const VERSION = 1;

type Archived = Pick<Entry, "id" | "name" | "isOpened" | "view" | "record"> & { created: string; updated: string };

export async function exportLibrary(): Promise<Blob> {
  const games = (await allEntries()).map(({ id, name, created, updated, isOpened, view, record }): Archived => {
    const dates = { created: new Date(created).toISOString(), updated: new Date(updated).toISOString() };
    return { id, name, ...dates, isOpened, view, record };
  });
  return new Blob([JSON.stringify({ format: FORMAT, version: VERSION, games }, null, 1)], { type: "application/json" });
}

/** Whether a file starts as an exported library does. It may still be damaged. */
export async function isArchive(file: File): Promise<boolean> {
  return (await file.slice(0, 100).text()).includes(`"${FORMAT}"`);
}

async function entryFrom({ id, name, created, updated, isOpened, view, record }: Archived): Promise<Entry> {
  const dates = { created: Date.parse(created), updated: Date.parse(updated) };
  const hasTexts = [id, name, record].every((text) => typeof text === "string");
  if (!hasTexts || Number.isNaN(dates.created + dates.updated) || !view || !isSoundView(view)) {
    throw new Error(say.archive.badFields);
  }
  await loadRecord(record);
  return newEntry(await readSnapshot(), { id, name, ...dates, isOpened: isOpened === true, view, record });
}

async function gamesIn(file: File): Promise<Archived[]> {
  if (!(await isArchive(file))) throw new Error(say.archive.notOne(file.name));
  const { version, games } = await new Response(file).json().catch(() => ({}));
  if (version > VERSION) throw new Error(say.archive.tooNew(file.name));
  if (version !== VERSION || !Array.isArray(games)) throw new Error(say.archive.damaged(file.name));
  return games;
}

/** Adds an exported library's games to this one, and says how it went. It replaces the engine's game. */
export async function importLibrary(file: File): Promise<string> {
  const entries: Entry[] = [];
  for (const game of await gamesIn(file)) {
    const entry = await entryFrom({ ...game }).catch((error: unknown) => {
      throw new Error(say.archive.badGame(file.name, entries.length + 1, reasonFor(error)));
    });
    entries.push(entry);
  }
  const { added } = await merge(entries);
  return say.archive.imported(added, entries.length - added);
}
