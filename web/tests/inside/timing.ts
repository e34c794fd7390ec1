/** What the benchmarks time in a browser. */

import { startEngine } from "./engine";

/** The milliseconds that each piece of `work` takes, and those that `stop` takes at several moments of the `jobs`. */
export async function timeEngine(work: Record<string, string[]>, jobs: string[], rounds: number) {
  const engine = startEngine();
  const times: Record<string, number[]> = {};
  const delays: number[] = [];
  await engine.ask("isready");
  for (const [name, commands] of Object.entries(work)) {
    times[name] = [];
    for (let round = 0; round < rounds; round++) {
      const start = performance.now();
      for (const command of commands) await engine.ask(command);
      times[name].push(Math.round(performance.now() - start));
    }
  }
  await engine.ask("position start moves f5d6c3d3c4f4f6f3e6e7d7g6d8c5c6c7c8f7");
  for (const job of jobs) {
    for (let round = 0; round < rounds; round++) {
      const reply = engine.ask(job).catch(String);
      await new Promise((resolve) => setTimeout(resolve, 20 + 37 * round));
      if (engine.isIdle) throw new Error(`${job} must last until it is stopped`);
      const start = performance.now();
      engine.stop();
      await reply;
      delays.push(performance.now() - start);
    }
  }
  return { times, delays };
}
