/** Brings another game to the board. What cannot be read changes nothing, and the game that was there is kept. */

import { leaveSetup } from "./actions";
import { aside, keep, open, openBlank, openSnapshot, type Terms } from "./current";
import { type ListedGame, loadListed } from "./engine/files";
import { readSnapshot, type Snapshot } from "./engine/game";
import { checkOut } from "./library/database";
import { readLink } from "./link";
import { dismiss, notify, plainly } from "./messages";
import { say } from "./phrases";
import type { GameKind } from "./position";
import { state } from "./state";
import { standing } from "./words";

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

export function newGame(kind: GameKind, terms: Terms, start: "start" | "balanced"): Promise<void> {
  return replaceGame(() => openBlank(kind, terms, start));
}

/** Starts a game with the moves so far. A timed game must be a new one, since its record holds the times. */
export function newGameFromHere(terms: Terms): Promise<void> {
  return replaceGame(() => {
    const { game, node } = state;
    if (state.facts?.legal.length === 0) throw new Error(say.status.gameOver(standing()));
    return openBlank(game.kind, terms, `${game.root.cells} ${game.root.turn} moves ${node.place}`);
  });
}

export function openLink(link: string): Promise<void> {
  return openRead(() => readLink(link));
}

export function openListed(files: File[], game: ListedGame): Promise<void> {
  return openRead(async () => ({
    warnings: (await loadListed(files, game)).map(plainly),
    snapshot: await readSnapshot(),
  }));
}

export function openFromLibrary(id: string): Promise<void> {
  return replaceGame(async () => {
    const checkout = await checkOut(id);
    if (!checkout) throw new Error(say.library.gone);
    await open(checkout);
  });
}
