/**
 * Scores every legal move with a team. A free engine takes the move that has got least far, and searches it one pass
 * further. It prefers a move that it had before, which is still in its table.
 */

import { type Engine, fields } from "../../../client/banmen";
import { share, type Team } from "./team";

export type Certainty = "estimate" | "likely" | "proof";

/** One move's score, for the side to move. */
export interface Line {
  moves: string[];
  score: string;
  kind: Certainty;
  /** From 0 for an estimate to 100 for a proof. */
  confidence: number;
  depth: number;
}

export interface Look {
  milliseconds: number;
  /** What an earlier look found. A search starts shallow, and must not replace what is better. */
  known: Line[];
  /** Gets all the moves, best first, whenever one has got further. */
  onLines(lines: Line[]): void;
}

/** Moves that are searched together. */
interface Task {
  moves: string[];
  engine?: Engine;
  isTaken?: boolean;
}

function lineIn(text: string): Line {
  const { pv = "", score = "", kind, confidence = kind === "proof" ? 100 : 0, depth } = fields(text);
  return { moves: pv.split(" "), score, kind: kind as Certainty, confidence: Number(confidence), depth: Number(depth) };
}

function progressOf(line: Line | undefined): number {
  return line?.kind === "proof" ? Number.POSITIVE_INFINITY : (line?.depth ?? 0) + (line?.confidence ?? 0);
}

/** Moves that mirror each other have equal scores, and keep them only if one engine searches them as one. */
function tasksOf(lines: Line[]): Task[] {
  const movesWith = (wanted: string) => lines.flatMap(({ score, moves }) => (score === wanted && moves[0]) || []);
  return Array.from(new Set(lines.map(({ score }) => score)), (score) => ({ moves: movesWith(score) }));
}

/** It ends when the time is up, or every score is proved. */
export async function scoreMoves(
  team: Team,
  { milliseconds, known, onLines }: Look,
  signal: AbortSignal,
): Promise<void> {
  const deadline = performance.now() + milliseconds;
  const lines = new Map(known.map((line) => [line.moves[0], line]));
  const progress = ({ moves }: Task): number => Math.min(...moves.map((move) => progressOf(lines.get(move))));
  const publish = () => onLines([...lines.values()].sort((a, b) => Number(b.score) - Number(a.score)));

  function learn(line: Line): void {
    if (progressOf(line) > progressOf(lines.get(line.moves[0]))) lines.set(line.moves[0], line);
  }

  async function deepen(task: Task, engine: Engine): Promise<void> {
    let reached = progress(task);
    Object.assign(task, { engine, isTaken: true });
    const time = Math.max(1, Math.ceil(deadline - performance.now()));
    await engine.ask(`hint movetime ${time} only ${task.moves.join(" ")}`, (text) => {
      // The leader may be at another job by now.
      if (signal.aborted) return;
      learn(lineIn(text));
      if (progress(task) === reached) return;
      reached = progress(task);
      engine.stop();
      publish();
    });
    task.isTaken = false;
  }

  async function work(engine: Engine): Promise<void> {
    const rank = (task: Task): number => progress(task) - (task.engine === engine ? 0.5 : 0);
    while (!signal.aborted && performance.now() < deadline) {
      const open = tasks.filter((task) => !task.isTaken && Number.isFinite(progress(task)));
      const [next] = open.sort((a, b) => rank(a) - rank(b));
      if (!next) return;
      await deepen(next, engine);
    }
  }

  const [status, glance] = await Promise.all([team.leader.ask("status"), team.leader.ask("hint all depth 4")]);
  signal.throwIfAborted();
  const first = glance.data.filter((text) => text.startsWith("hint ")).map(lineIn);
  const tasks = tasksOf(first);
  first.forEach(learn);
  publish();
  const { cells, turn } = fields(status.closing);
  await share(team, `position ${cells} ${turn}`, signal, work);
}
