/** What `inBrowser` can run in a page. */

import { type Engine, fields } from "../../client/banmen";
import { startEngine } from "./engine";
import { playAndStudy } from "./game";
import { replay } from "./replay";

export { runTeams } from "./teams";
export { timeEngine } from "./timing";

/** The nodes that it takes to reach one depth, twice over, in searches that only `stop` ends. */
async function stopTwice(engine: Engine): Promise<{ cold: number; warm: number }> {
  const nodesToDepth = async (): Promise<number> => {
    let nodes = 0;
    await engine.ask("hint depth 60", (line) => {
      if (nodes > 0 || Number(fields(line).depth) < 14) return;
      nodes = Number(fields(line).nodes);
      engine.stop();
    });
    return nodes;
  };
  await engine.ask("move f5 f6 e6 f4 g7 c5");
  return { cold: await nodesToDepth(), warm: await nodesToDepth() };
}

/** All that each browser must do, in one visit, since starting one is slow. */
export async function checkAll(transcripts: Record<string, string>) {
  const replays: Record<string, string> = {};
  for (const [name, transcript] of Object.entries(transcripts)) replays[name] = await replay(transcript);
  const engine = startEngine();
  const bench = (await engine.ask("bench")).closing;
  const stops = await stopTwice(engine);
  engine.close();
  return { isIsolated: crossOriginIsolated, replays, bench, stops, game: await playAndStudy() };
}
