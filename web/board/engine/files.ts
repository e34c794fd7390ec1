/** Has the engine list the games in files, and load one. */

import { fields, Refusal } from "../../client/banmen";
import type { Tags } from "../outline";
import type { GameKind } from "../position";
import { useKind } from "./game";
import { splitWord, textsOf } from "./replies";
import { engine } from "./start";
import { uploadFiles } from "./uploads";

/** One game of an uploaded file. */
export interface ListedGame {
  kind: GameKind;
  file: string;
  number: number;
  squares: number;
  counts: [number, number];
  tags: Tags;
}

/** The games in some files, and what was wrong with the rest. */
export interface Listing {
  files: File[];
  games: ListedGame[];
  problems: string[];
}

/** The games in `files`, where bare move lists are taken to be of `kind`. */
export async function listGames(kind: GameKind, files: File[]): Promise<Listing> {
  const { games, problems }: Listing = { files, games: [], problems: [] };
  const names = await uploadFiles(files);
  await useKind(kind);
  // WTHOR keeps its names in these.
  for (const file of names.length > 1 ? names.filter((name) => !/\.(jou|trn)$/i.test(name)) : names) {
    const hear = (line: string): void => {
      const [word, rest] = splitWord(line);
      if (word === "game") {
        const { game, squares, x, o } = fields(line);
        const counts: [number, number] = [Number(x), Number(o)];
        games.push({ kind, file, number: Number(game), squares: Number(squares), counts, tags: {} });
      }
      if (word === "tag") Object.assign(games.at(-1)?.tags ?? {}, Object.fromEntries([splitWord(rest)]));
      if (word === "unreadable") problems.push(rest);
    };
    await engine.ask(`games file ${file}`, hear).catch((error: unknown) => {
      if (!(error instanceof Refusal && error.code === "bad-record")) throw error;
      problems.push(error.message);
    });
  }
  return { files, games, problems };
}

/** Makes a listed game the engine's, and gives the warnings about it. */
export async function loadListed(files: File[], { kind, file, number }: ListedGame): Promise<string[]> {
  await uploadFiles(files);
  await useKind(kind);
  return textsOf("warning", (await engine.ask(`load game ${number} file ${file}`)).data);
}
