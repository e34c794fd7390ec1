/**
 * Makes `banmen.wasm` from the compiler's module: `node pack.mjs INPUT OUTPUT`.
 *
 * The result is a module that runs wherever there is SIMD. A custom section at its end has a faster copy of the code,
 * which needs Promise Integration and relaxed SIMD. The two copies share their data, which is most of the file. Its
 * last three 32-bit numbers tell `worker/module.ts` where that data starts and ends, and where the faster code starts.
 */

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";

const [input, output] = process.argv.slice(2);

/** @type {(...passes: string[]) => Buffer} */
function transformed(...passes) {
  const strip = ["--strip-debug", "--strip-producers", "--strip-target-features"];
  execFileSync("wasm-opt", [input, "--memory-packing", ...passes, ...strip, "--output", `${output}.part`]);
  const module = readFileSync(`${output}.part`);
  rmSync(`${output}.part`);
  return module;
}

const fast = transformed();
const portable = transformed(
  "--remove-relaxed-simd",
  "--asyncify",
  "--pass-arg=asyncify-imports@host.listen",
  // A panic makes indirect calls, so every function that checks a bound would seem able to listen, and be slowed.
  "--pass-arg=asyncify-removelist@*4core9panicking*",
  "-O2",
);

let shared = 0;
while (fast.at(-1 - shared) === portable.at(-1 - shared)) shared++;

const name = Buffer.from("\x04fast");
const code = fast.subarray(0, -shared);
const size = name.length + code.length + 12;
// The id of a custom section, and its size as four bytes of LEB128.
const header = Buffer.from([0, size | 128, (size >> 7) | 128, (size >> 14) | 128, size >> 21]);
const places = Uint32Array.of(portable.length - shared, portable.length, portable.length + header.length + name.length);
writeFileSync(output, Buffer.concat([portable, header, name, code, Buffer.from(places.buffer)]));
