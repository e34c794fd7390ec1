/** The whole library as one JSON file. */

import { loadRecord, readSnapshot } from "../engine/game";
import { reasonFor } from "../messages";
import { say } from "../phrases";
import { type Card, isSoundCard } from "./card";
import { allCards, allEntries, merge, updateCard } from "./database";
import { type Entry, isSoundView, newEntry } from "./entry";

const FORMAT = "banmen-library";
const VERSION = 1;

type Archived = Pick<Entry, "id" | "name" | "isOpened" | "view" | "record"> & { created: string; updated: string };

export async function exportLibrary(): Promise<Blob> {
  const games = (await allEntries()).map(({ id, name, created, updated, isOpened, view, record }): Archived => {
    const dates = { created: new Date(created).toISOString(), updated: new Date(updated).toISOString() };
    return { id, name, ...dates, isOpened, view, record };
  });
  const archive = { format: FORMAT, version: VERSION, games, cards: await allCards() };
  return new Blob([JSON.stringify(archive, null, 1)], { type: "application/json" });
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

async function contentsOf(file: File): Promise<{ games: Archived[]; cards: Card[] }> {
  if (!(await isArchive(file))) throw new Error(say.archive.notOne(file.name));
  const { version, games, cards = [] } = await new Response(file).json().catch(() => ({}));
  if (version > VERSION) throw new Error(say.archive.tooNew(file.name));
  const hasCards = Array.isArray(cards) && cards.every((card) => isSoundCard({ ...card }));
  if (version !== VERSION || !Array.isArray(games) || !hasCards) throw new Error(say.archive.damaged(file.name));
  return { games, cards };
}

/** Adds an exported library's games to this one, and says how it went. It replaces the engine's game. */
export async function importLibrary(file: File): Promise<string> {
  const entries: Entry[] = [];
  const { games, cards } = await contentsOf(file);
  for (const game of games) {
    const entry = await entryFrom({ ...game }).catch((error: unknown) => {
      throw new Error(say.archive.badGame(file.name, entries.length + 1, reasonFor(error)));
    });
    entries.push(entry);
  }
  const { added } = await merge(entries);
  for (const card of cards) await updateCard(card.id, (old) => (old && old.seen >= card.seen ? old : card));
  return say.archive.imported(added, entries.length - added);
}
