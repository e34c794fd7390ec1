/**
 * The library of games, in IndexedDB.
 *
 * A tab changes a game only if the library still holds the text that the tab started from. Otherwise its version
 * becomes a game of its own. What cannot be written stays in memory, is listed with the rest, and is tried again.
 */

import { type DBSchema, type IDBPDatabase, type IDBPObjectStore, openDB } from "idb";
import type { Card } from "./card";
import { type Entry, newId } from "./entry";

/** How many of the games that were only looked at are remembered. */
const MOST_RECENT = 50;

interface Schema extends DBSchema {
  games: { key: string; value: Entry };
  cards: { key: string; value: Card };
}

type Games = IDBPObjectStore<Schema, ["games"], "games", "readwrite">;

/** Step N takes the database from version N to the next. Anything new adds a step. */
const UPGRADES: ((database: IDBPDatabase<Schema>) => void)[] = [
  (database) => database.createObjectStore("games", { keyPath: "id" }),
  (database) => database.createObjectStore("cards", { keyPath: "id" }),
];

/** A game that a tab is working on. */
export interface Checkout {
  entry: Entry;
  /** Its record as this tab last saw it in the library, if it has been there. */
  base: string | undefined;
}

/** Each checkout that could not be written, and why. */
const unsaved = new Map<Checkout, unknown>();
let connection: Promise<IDBPDatabase<Schema>> | undefined;

async function connect(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    connection = undefined;
  };
  connection ??= openDB<Schema>("banmen", UPGRADES.length, {
    upgrade(database, version) {
      for (const step of UPGRADES.slice(version)) step(database);
    },
    // A later release in another tab is waiting to upgrade.
    blocking(_current, _wanted, { target }) {
      (target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  connection.catch(forget);
  return connection;
}

/** Runs `work` in one transaction, and resolves once that is written. */
async function transact<T>(work: (games: Games) => Promise<T>): Promise<T> {
  const { store, done } = (await connect()).transaction("games", "readwrite");
  const [result] = await Promise.all([work(store), done]);
  return result;
}

function unsavedWith(id: string): Checkout | undefined {
  return [...unsaved.keys()].find(({ entry }) => entry.id === id);
}

/** Why some game is not saved, if one is not. */
export function saveFailure(): unknown {
  return [...unsaved.values()][0];
}

/** Every game, the latest first. With no storage at all, those are the unsaved ones. */
export async function allEntries(): Promise<Entry[]> {
  const stored = await connect().then(
    (database) => database.getAll("games"),
    () => [],
  );
  const entries = [...stored.filter(({ id }) => !unsavedWith(id)), ...Array.from(unsaved.keys(), ({ entry }) => entry)];
  return entries.sort((one, other) => other.updated - one.updated);
}

export async function checkOut(id: string): Promise<Checkout | undefined> {
  const entry = await connect().then(
    (database) => database.get("games", id),
    () => undefined,
  );
  return unsavedWith(id) ?? (entry && { entry, base: entry.record });
}

async function dropOldestUnkept(games: Games): Promise<void> {
  const recent = (await games.getAll())
    .filter(({ isKept }) => !isKept)
    .sort((one, other) => other.updated - one.updated);
  await Promise.all(recent.slice(MOST_RECENT).map(({ id }) => games.delete(id)));
}

async function write({ entry, base }: Checkout, games: Games): Promise<Entry> {
  const stored = await games.get(entry.id);
  const isOvertaken = stored ? stored.record !== base && stored.record !== entry.record : base !== undefined;
  // Merely looking at a game does not undo what another tab did to it.
  if (isOvertaken && entry.record === base) return entry;
  const written = { ...entry, name: stored?.name ?? entry.name, isKept: entry.isKept || stored?.isKept === true };
  if (isOvertaken && stored) written.id = newId();
  await games.put(written);
  if (!stored && !written.isKept) await dropOldestUnkept(games);
  return written;
}

/** Writes a game, and any that failed before. The entry's id changes if another tab has changed that game. */
export async function save(latest: Checkout): Promise<void> {
  for (const checkout of new Set([latest, ...unsaved.keys()])) {
    try {
      checkout.entry = await transact((games) => write(checkout, games));
      checkout.base = checkout.entry.record;
      unsaved.delete(checkout);
    } catch (error) {
      if (checkout.entry.isKept && checkout.entry.record !== checkout.base) unsaved.set(checkout, error);
      else unsaved.delete(checkout);
    }
  }
}

/** Adds all of the games that the library lacks, or none, and replaces nothing. Gives each as the library has it. */
export function merge(entries: Entry[]): Promise<{ merged: Entry[]; added: number }> {
  const likeness = ({ name, record }: Entry): string => JSON.stringify([name, record]);
  return transact(async (games) => {
    const stored = await games.getAll();
    const ids = new Set(stored.map(({ id }) => id));
    const twins = new Map(stored.filter(({ isKept }) => isKept).map((entry) => [likeness(entry), entry]));
    const added: Entry[] = [];
    const merged = entries.map((entry) => {
      const twin = twins.get(likeness(entry));
      if (twin) return twin;
      const fresh = { ...entry, id: ids.has(entry.id) ? newId() : entry.id, isKept: true };
      ids.add(fresh.id);
      added.push(fresh);
      return fresh;
    });
    await Promise.all(added.map((entry) => games.add(entry)));
    return { merged, added: added.length };
  });
}

export async function rename(id: string, name: string): Promise<void> {
  const waiting = unsavedWith(id);
  if (waiting) waiting.entry.name = name;
  if (waiting && waiting.base === undefined) return;
  await transact(async (games) => {
    const stored = await games.get(id);
    if (stored) await games.put({ ...stored, name, isKept: true });
  });
}

/** Deletes a game, and gives what it takes to `save` it again. */
export async function remove(id: string): Promise<Checkout | undefined> {
  const waiting = unsavedWith(id);
  if (waiting) unsaved.delete(waiting);
  if (waiting && waiting.base === undefined) return waiting;
  const stored = await transact(async (games) => (await Promise.all([games.get(id), games.delete(id)]))[0]);
  const entry = waiting?.entry ?? stored;
  return entry && { entry, base: undefined };
}

/** The progress in Practice. With no storage there is none. */
export function allCards(): Promise<Card[]> {
  return connect().then(
    (database) => database.getAll("cards"),
    () => [],
  );
}

/** Changes a card in one transaction, so that no other tab's answer is lost. */
export async function updateCard(id: string, change: (old: Card | undefined) => Card): Promise<Card> {
  const { store, done } = (await connect()).transaction("cards", "readwrite");
  const card = change(await store.get(id));
  await Promise.all([store.put(card), done]);
  return card;
}
