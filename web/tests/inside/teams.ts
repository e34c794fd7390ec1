/** Scores positions of a game and reviews it, with teams of several sizes. */

import { reviewLine } from "../../board/engine/cores/review";
import { type Line, scoreMoves } from "../../board/engine/cores/scores";
import type { Team } from "../../board/engine/cores/team";
import { fields } from "../../client/banmen";
import { startEngine } from "./engine";

interface Work {
  level: number;
  /** The positions to score. The last is proved, and the others are searched to `depth`. */
  plies: number[];
  depth: number;
}

async function scoreUntil(team: Team, isEnough: (line: Line) => boolean): Promise<Line[]> {
  const job = new AbortController();
  let found: Line[] = [];
  const onLines = (lines: Line[]): void => {
    found = lines;
    if (!lines.every(isEnough)) return;
    job.abort();
    team.leader.stop();
  };
  await scoreMoves(team, { milliseconds: 1e6, known: [], onLines }, job.signal).catch((error) => {
    if (!job.signal.aborted) throw error;
  });
  return found;
}

async function runTeam(game: string, { level, plies, depth }: Work, size: number) {
  const team = { leader: startEngine(), helpers: Array.from({ length: size - 1 }, startEngine) };
  const engines = [team.leader, ...team.helpers];
  // This has the browser optimise the code, and the system provide each table's memory.
  await Promise.all(engines.flatMap((engine) => [engine.ask("hint movetime 500"), engine.ask("new")]));
  await team.leader.ask(`move ${game}`);
  const { at: end = "" } = fields((await team.leader.ask("tree")).closing);
  const findings = { review: [] as string[], proofs: [] as string[] };
  const milliseconds = { review: 0, scores: 0 };
  async function time(job: keyof typeof milliseconds, work: () => Promise<unknown>): Promise<void> {
    const start = performance.now();
    await work();
    milliseconds[job] += performance.now() - start;
  }

  const job = { level, end, onLine: (line: string) => findings.review.push(line) };
  await time("review", () => reviewLine(team, job, new AbortController().signal));
  for (const ply of plies) {
    await team.leader.ask(`goto ${ply}`);
    await time("scores", async () => {
      const lines = await scoreUntil(team, (line) =>
        ply === plies.at(-1) ? line.kind === "proof" : line.depth >= depth,
      );
      findings.proofs = lines.map(({ moves, score }) => `${moves[0]} ${score}`).sort();
    });
  }
  for (const engine of engines) engine.close();
  return { findings, milliseconds };
}

export async function runTeams(game: string, work: Work, sizes: number[]) {
  const runs = [];
  for (const size of sizes) runs.push(await runTeam(game, work, size));
  return runs;
}
