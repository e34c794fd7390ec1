/**
 * Instantiates the better of the two copies of the code in `banmen.wasm`, which `engine/pack.mjs` describes.
 *
 * The fast copy is suspended by JavaScript Promise Integration. The other suspends itself: Asyncify has taught it to
 * unwind its stack into its memory, and to rewind from there.
 */

/** An import that the engine waits for. */
type Listen = (waits: number) => Promise<number>;

interface Instance {
  memory: WebAssembly.Memory;
  serve(flags: number): Promise<unknown>;
}

interface Exports {
  memory: WebAssembly.Memory;
  serve(flags: number): void;
  asyncify_start_unwind(stack: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(stack: number): void;
  asyncify_stop_rewind(): void;
}

/** TypeScript's own library does not describe these yet. */
interface PromiseIntegration {
  Suspending?: new (body: Listen) => WebAssembly.ImportValue;
  promising(body: Exports["serve"]): Instance["serve"];
}

type Bytes = Uint8Array<ArrayBuffer>;

const PAGE_BYTES = 65_536;
/** Room for an unwound stack. */
const STACK_PAGES = 16;
const TRAILER_BYTES = 12;

/** It is no module at all if the file is damaged. */
function fastCopy(file: Bytes): Bytes {
  const end = file.length - TRAILER_BYTES;
  const [dataStart, dataEnd, codeStart] = new Uint32Array(Uint8Array.from(file.subarray(end)).buffer);
  const [code, data] = [file.subarray(codeStart, end), file.subarray(dataStart, dataEnd)];
  const copy = new Uint8Array(code.length + data.length);
  copy.set(code);
  copy.set(data, code.length);
  return copy;
}

async function exportsOf(module: Bytes, host: WebAssembly.ModuleImports): Promise<Exports> {
  const { instance } = await WebAssembly.instantiate(module, { host }).catch(({ message }: Error) => {
    throw new Error(`banmen.wasm is damaged, or WebAssembly here has no SIMD: ${message}`);
  });
  return instance.exports as unknown as Exports;
}

async function asyncified(file: Bytes, listen: Listen, host: WebAssembly.ModuleImports): Promise<Instance> {
  let awaited: Promise<number> | undefined;
  let heard = 0;

  /** The engine calls this twice for each wait: once to begin it, and again as it rewinds. */
  function unwindOrResume(waits: number): number {
    awaited = awaited ? undefined : listen(waits);
    if (awaited) engine.asyncify_start_unwind(stack);
    else engine.asyncify_stop_rewind();
    return heard;
  }

  async function serve(flags: number): Promise<void> {
    for (engine.serve(flags); awaited; engine.serve(flags)) {
      engine.asyncify_stop_unwind();
      heard = await awaited;
      engine.asyncify_start_rewind(stack);
    }
  }

  const engine = await exportsOf(file, { ...host, listen: unwindOrResume, has_relaxed_simd: () => false });
  const stack = engine.memory.grow(STACK_PAGES) * PAGE_BYTES;
  // Asyncify's header: where the free space starts, and where it ends.
  new Uint32Array(engine.memory.buffer, stack).set([stack + 8, stack + STACK_PAGES * PAGE_BYTES]);
  return { memory: engine.memory, serve };
}

export async function instantiate(file: Bytes, listen: Listen, host: WebAssembly.ModuleImports): Promise<Instance> {
  const { Suspending, promising } = WebAssembly as unknown as PromiseIntegration;
  const fast = Suspending && file.length > TRAILER_BYTES && fastCopy(file);
  if (!fast || !WebAssembly.validate(fast)) return asyncified(file, listen, host);
  const engine = await exportsOf(fast, { ...host, listen: new Suspending(listen), has_relaxed_simd: () => true });
  return { memory: engine.memory, serve: promising(engine.serve) };
}
