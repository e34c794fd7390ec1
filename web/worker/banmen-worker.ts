/** The engine as a module Worker: one line in a message, and one line back a message. */

import { serve } from "./serve";

declare const self: DedicatedWorkerGlobalScope;
/** webpack renames this script, makes `import.meta.url` a path on disk, and leaves any query here. */
declare const __resourceQuery: string | undefined;

const query =
  typeof __resourceQuery === "string" ? __resourceQuery || self.location.search : new URL(import.meta.url).search;
// `Engine` gives its flags as the Worker's name, since a bundler must see a fixed address.
const flags = new URLSearchParams(self.name.startsWith("?") ? self.name : query);
const source = flags.get("wasm") ?? new URL("./banmen.wasm", import.meta.url);
// The last two are added by Vite's development server.
for (const name of ["wasm", "v", "worker_file", "type"]) flags.delete(name);

/** Streaming would need the host to know the file's type. */
async function load(): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(source);
  if (!response.ok) throw new Error(`cannot fetch ${source}: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

const turns = new MessageChannel();

/** A timer would do the same, but take 4 ms. */
function nextTurn(): Promise<unknown> {
  return new Promise((resolve) => {
    turns.port1.onmessage = resolve;
    turns.port2.postMessage(null);
  });
}

serve({
  flags,
  load,
  nextTurn,
  onMessage: (hear) => self.addEventListener("message", ({ data }) => hear(data)),
  send: (line) => self.postMessage(line),
  // A rejected promise would not reach the page's `error` handler.
}).then(() => self.close(), reportError);
