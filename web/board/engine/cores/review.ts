/** Reviews a line with a team. The leader plans the searches and judges the moves, and any engine may search. */

import type { Engine } from "../../../client/banmen";
import { share, type Team } from "./team";

export interface Job {
  level: number;
  /** The ID of the line's last node. */
  end: string;
  /** Gets each line of the review once, from the last ply to the first. */
  onLine(line: string): void;
}

/** The helpers must not run out of searches while the leader is in one. */
const PLANNED_PER_ENGINE = 8;

/** Asked again after it was aborted, it carries on. */
export async function reviewLine(team: Team, { level, end, onLine }: Job, signal: AbortSignal): Promise<void> {
  const { leader, helpers } = team;
  const review = (engine: Engine, words: string) => engine.ask(`review level ${level} ${words}`);
  const taken = new Set<string>();
  const refusals: unknown[] = [];
  let planned: string[] = [];
  let told = 0;

  async function plan(): Promise<void> {
    const { data } = await review(leader, `to ${end} explain plan ${PLANNED_PER_ENGINE * (1 + helpers.length)}`);
    if (refusals.length > 0) throw refusals[0];
    const judged = data.filter((line) => !line.startsWith("search "));
    for (const line of judged.slice(told)) onLine(line);
    told = judged.length;
    planned = data.filter((line) => line.startsWith("search "));
  }

  async function work(engine: Engine): Promise<void> {
    while (!signal.aborted) {
      const search = planned.find((line) => !taken.has(line));
      if (!search) return;
      taken.add(search);
      const [found = ""] = (await review(engine, search)).data;
      if (signal.aborted) return;
      // The leader may be searching, and a helper does not wait for it.
      review(leader, found).catch((error) => refusals.push(error));
      if (engine === leader) await plan();
    }
  }

  for (await plan(); planned.length > 0; await plan()) {
    taken.clear();
    await share(team, "isready", signal, work);
  }
}
