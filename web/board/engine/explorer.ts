/** Has the engine hold many games, and tell what they played from its current position. */

import { fields, Refusal } from "../../client/banmen";
import type { Tags } from "../outline";
import { splitWord } from "./replies";
import { engine } from "./start";

/** Each is empty if it is not used. */
export interface Filters {
  player: string;
  side: string;
  since: string;
  until: string;
}

/** Some games, and how many of them each side won. */
export interface Visits {
  games: number;
  x: number;
  draws: number;
  o: number;
}

export interface FoundGame {
  file: string;
  number: number;
  counts: [number, number];
  tags: Tags;
}

export interface Exploration {
  total: Visits;
  /** The most played first. */
  moves: [string, Visits][];
  /** The last few of the games. */
  games: FoundGame[];
}

/** Makes the games in these uploads the ones to explore. Opening the files has told of any damage in them. */
export async function collect(uploads: string[]): Promise<void> {
  await engine.ask("collect");
  for (const name of uploads) {
    await engine
      .ask(`collect file ${name}`, () => {})
      .catch((error: unknown) => {
        if (!(error instanceof Refusal && error.code === "bad-record")) throw error;
      });
  }
}

function visitsIn(line: string): Visits {
  const { games, x, draws, o } = fields(line);
  return { games: Number(games), x: Number(x), draws: Number(draws), o: Number(o) };
}

export async function explore({ player, side, since, until }: Filters, listed: number): Promise<Exploration> {
  const options = Object.entries({ games: listed, since, until, side: player && side, player });
  const words = options.flatMap((option) => (option[1] ? option : []));
  const { data, closing } = await engine.ask(`explore ${words.join(" ")}`);
  const found: Exploration = { total: visitsIn(closing), moves: [], games: [] };
  for (const line of data) {
    const [[word, rest], { played = "", game, x, o }] = [splitWord(line), fields(line)];
    if (word === "played") found.moves.push([played, visitsIn(line)]);
    if (word === "game") found.games.push({ file: "", number: Number(game), counts: [Number(x), Number(o)], tags: {} });
    if (word === "tag") Object.assign(found.games.at(-1)?.tags ?? {}, Object.fromEntries([splitWord(rest)]));
    if (word === "source") Object.assign(found.games.at(-1) ?? {}, { file: rest });
  }
  return found;
}
