/** The package as Node imports it: the same client, over a worker thread. */

import { Worker } from "node:worker_threads";
import { Engine as Client, type Flags, queryOf, type Reply, type Thread } from "../client/banmen";

export { fields, queryOf, Refusal } from "../client/banmen";

/** An engine that keeps the process alive only while it owes a reply. */
export class Engine extends Client {
  readonly #worker: Worker;
  #owed = 0;

  constructor(flags: Flags = {}) {
    // A thread would inherit options such as `--input-type`, which do not suit its script.
    const worker = new Worker(new URL("banmen-thread.js", import.meta.url), {
      workerData: queryOf(flags),
      execArgv: [],
    });
    const thread: Thread = {
      onmessage: null,
      onerror: null,
      postMessage: (line) => worker.postMessage(line),
      terminate: () => worker.terminate(),
    };
    worker.on("message", (data) => thread.onmessage?.({ data } as never));
    worker.on("error", (error) => thread.onerror?.(error as never));
    worker.unref();
    super(thread);
    this.#worker = worker;
  }

  override ask(command: string, onData?: (line: string) => void): Promise<Reply> {
    if (this.#owed++ === 0) this.#worker.ref();
    return super.ask(command, onData).finally(() => --this.#owed === 0 && this.#worker.unref());
  }
}
