/** Brings another game to the board. What cannot be read changes nothing, and the game that was there is kept. */

import { leaveSetup } from "./actions";
import { aside, keep, open, openBlank, openSnapshot } from "./current";
import { type ListedGame, loadListed } from "./engine/files";
import { readSnapshot, type Snapshot } from "./engine/game";
import type { Opponent } from "./engine/searches";
import { checkOut } from "./library/database";
import { readLink } from "./link";
import { dismiss, notify } from "./messages";
import { say } from "./phrases";
import type { GameKind } from "./position";

async function replaceGame(put: () => Promise<void>, warnings: string[] = []): Promise<void> {
  await leaveSetup();
  await keep();
  await put();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  dismiss();
  if (warnings.length > 0) notify(warnings.join("\n"));
}

async function openRead(read: () => Promise<{ snapshot: Snapshot; warnings: string[] }>): Promise<void> {
  const { snapshot, warnings } = await aside(read);
  await replaceGame(() => openSnapshot(snapshot), warnings);
}

export function newGame(kind: GameKind, opponent: Opponent): Promise<void> {
  return replaceGame(() => openBlank(kind, "play", opponent));
}

export function openLink(link: string): Promise<void> {
  return openRead(() => readLink(link));
}

export function openListed(files: File[], game: ListedGame): Promise<void> {
  return openRead(async () => ({ warnings: await loadListed(files, game), snapshot: await readSnapshot() }));
}

export function openFromLibrary(id: string): Promise<void> {
  return replaceGame(async () => {
    const checkout = await checkOut(id);
    if (!checkout) throw new Error(say.library.gone);
    await open(checkout);
  });
}
