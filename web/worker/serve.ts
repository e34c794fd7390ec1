/**
 * Runs the engine on this thread, whether that is a browser's Worker or Node's.
 *
 * The engine has the same blocking loop as the native program, and a thread that computes gets no messages. So
 * whenever it listens its whole stack is suspended, and messages arrive in mid-search with no shared memory.
 */

import { instantiate } from "./module";

/** What differs between a browser and Node. */
export interface Host {
  /** The program's flags, without their dashes. */
  flags: URLSearchParams;
  /** Reads `banmen.wasm`. */
  load(): Promise<Uint8Array<ArrayBuffer>>;
  onMessage(hear: (message: unknown) => void): void;
  send(line: string): void;
  /** Resolves once the messages that have been posted have arrived. */
  nextTurn(): Promise<unknown>;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Answers commands until `quit`. */
export async function serve(host: Host): Promise<void> {
  if (!host.flags.has("seed")) host.flags.set("seed", String(Math.floor(Math.random() * 2 ** 53)));
  const flags = [...host.flags];
  const inbox = flags.flat().map((word) => encoder.encode(word));
  let taken = 0;
  let wake = (): void => {};

  host.onMessage((message) => {
    for (const line of String(message).split(/\r\n?|\n/)) inbox.push(encoder.encode(line));
    wake();
  });

  function nextMessage(): Promise<void> {
    return new Promise((resolve) => {
      wake = resolve;
    });
  }

  async function listen(waits: number): Promise<number> {
    if (taken === inbox.length) {
      inbox.length = taken = 0;
      await (waits ? nextMessage() : host.nextTurn());
    }
    return inbox[taken]?.length ?? -1;
  }

  /** The engine's addresses are unsigned, and arrive as signed numbers. */
  function bytesAt(address: number, length: number): Uint8Array {
    return new Uint8Array(engine.memory.buffer, address >>> 0, length);
  }

  function take(address: number): void {
    const line = inbox[taken++] ?? new Uint8Array();
    bytesAt(address, line.length).set(line);
  }

  function send(address: number, length: number): void {
    host.send(decoder.decode(bytesAt(address, length)));
  }

  function fail(address: number, length: number): never {
    throw new Error(decoder.decode(bytesAt(address, length)));
  }

  const engine = await instantiate(await host.load(), listen, { take, send, fail, now: () => performance.now() });
  await engine.serve(flags.length);
}
