/** Fetches the engine with a progress bar, starts it and its helpers, and keeps the site for use offline. */

import { Engine } from "../../client/banmen";
import { byId } from "../dom";
import { say } from "../phrases";

/** Browsers that keep their device's memory secret are taken to have this much. */
const USUAL_GIGABYTES = 4;

async function download(): Promise<Blob> {
  // A stale copy from the browser's cache would be kept as part of this build.
  const response = await fetch("banmen.wasm", { cache: "no-cache" });
  if (!response.ok) throw new Error(say.loading.notFetched(response.status));
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      loaded += chunk.length;
      // The response's own length may be the compressed one.
      byId<HTMLProgressElement>("progress").value = loaded / WASM_BYTES;
      output.enqueue(chunk);
    },
  });
  const wasm = await new Response(response.body?.pipeThrough(counter)).blob();
  if (wasm.size !== WASM_BYTES) throw new Error(say.loading.damaged);
  return wasm;
}

/** The engine goes into the cache from here, so that it is downloaded only once. */
async function keepOffline(): Promise<void> {
  const cache = await caches.open(`${new URL(".", location.href)} ${BUILD}`);
  if (!(await cache.match("banmen.wasm"))) await cache.put("banmen.wasm", new Response(await wasm));
  await navigator.serviceWorker.register("offline.js");
}

function startEngine(): Engine {
  return new Engine(address.then((wasm) => new Worker(`banmen-worker.js?wasm=${wasm}`, { type: "module" })));
}

const wasm = download();
const address = wasm.then(URL.createObjectURL);
let helpers: Engine[] | undefined;

/** It holds the game. */
export const engine = startEngine();

// Only an engine that has started is kept, or one bad download would break every later visit.
engine
  .ask("isready")
  .then(keepOffline)
  .catch((error) => console.warn("banmen will not open offline:", error));

/** An engine for each other core, started at the first call. Each takes about 90 MB, so a gigabyte is allowed one. */
export function helpingEngines(): Engine[] {
  const { hardwareConcurrency, deviceMemory = USUAL_GIGABYTES } = navigator as Navigator & { deviceMemory?: number };
  helpers ??= Array.from({ length: Math.min(hardwareConcurrency, deviceMemory, 8) - 1 }, startEngine);
  return helpers;
}
