/** The engine in one of Node's worker threads. Its `workerData` is the flags, as a query. */

import { readFile } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { serve } from "../worker/serve";

const flags = new URLSearchParams(workerData);
const source = flags.get("wasm") ?? new URL("banmen.wasm", import.meta.url);
flags.delete("wasm");

await serve({
  flags,
  load: () => readFile(source),
  nextTurn: setImmediate,
  onMessage: (hear) => parentPort?.on("message", hear),
  send: (line) => parentPort?.postMessage(line),
});
parentPort?.close();
