/** Fetches the engine with a progress bar, starts it, and keeps the site for use offline. */

import { Engine } from "../../client/banmen";
import { byId } from "../dom";
import { say } from "../phrases";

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
  return new Response(response.body?.pipeThrough(counter)).blob();
}

/** The engine goes into the cache from here, so that it is downloaded only once. */
async function keepOffline(wasm: Blob): Promise<void> {
  const cache = await caches.open(`${new URL(".", location.href)} ${BUILD}`);
  if (!(await cache.match("banmen.wasm"))) await cache.put("banmen.wasm", new Response(wasm));
  await navigator.serviceWorker.register("offline.js");
}

async function startWorker(): Promise<Worker> {
  const wasm = await download();
  keepOffline(wasm).catch((error) => console.warn("banmen will not open offline:", error));
  return new Worker(`banmen-worker.js?wasm=${URL.createObjectURL(wasm)}`, { type: "module" });
}

export const engine = new Engine(startWorker());
