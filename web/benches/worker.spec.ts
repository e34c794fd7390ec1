/** Prints the figures of docs/web.md. `web/bench` runs this, and names the native program in `BANMEN`. */

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import type * as Client from "../client/banmen";
import { fields } from "../client/banmen";
import { BROWSERS, type Browser, inBrowser } from "../tests/browsers";
import { GAME, loadClient } from "../tests/client";

const ROUNDS = Number(process.env.ROUNDS ?? 5);
/** `bench` is mostly endgames, so a search that is mostly the network is timed too. */
const WORK = { bench: ["bench"], midgame: ["new", "move f5d6c3d3c4f4f6f3e6e7", "go depth 30"] };
const JOBS = ["go infinite", "hint all depth 60", "solve", "review level 20", "perft 20"];

/** One run of some work. */
interface Run {
  nodes: string;
  milliseconds: number;
}

function runOf(lines: string[]): Run {
  const { nodes = "", time } = fields(lines.findLast((line) => line.includes(" nodes ")) ?? "");
  expect(nodes).toMatch(/^\d+$/);
  return { nodes, milliseconds: Number(time) };
}

/** The work is done twice, and the second is timed, because a Worker has its memory already too. */
function runNative(commands: string[]): Run {
  const [input, env] = [[...commands, ...commands].join("\n"), { BANMEN_KERNEL: "avx2" }];
  return runOf(execFileSync(process.env.BANMEN ?? "", ["--strict"], { input, env, encoding: "utf8" }).split("\n"));
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function median(values: number[]): number {
  return values.toSorted((first, second) => first - second)[values.length >> 1] ?? Number.NaN;
}

/** Runs in the page. The second engine has the copy of the code that a browser without Promise Integration gets. */
function startBoth({ Engine }: typeof Client): Client.Engine[] {
  const source = `import "${location.origin}/banmen-worker.js"; delete WebAssembly.Suspending;`;
  const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return [new Engine(), new Engine(new Worker(script, { type: "module" }))];
}

for (const [name, commands] of Object.entries(WORK)) {
  test(`speed of ${name}`, async ({ page, browser }) => {
    const engines = await (await loadClient(page)).evaluateHandle(startBoth);
    const runWorker = (index: number) =>
      engines.evaluate(
        async (engines, { index, commands }) => {
          const replies = await Promise.all(commands.map((line) => engines[index]?.ask(line)));
          return replies.flatMap((reply) => (reply ? [...reply.data, reply.closing] : []));
        },
        { index, commands },
      );
    const ratios: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const native = runNative(commands);
      for (const [index, list] of ratios.entries()) {
        const worker = runOf(await runWorker(index));
        expect(worker.nodes, "the builds must do the same work").toBe(native.nodes);
        list.push(worker.milliseconds / native.milliseconds);
      }
    }
    const [fast, portable] = ratios.map((list) => median(list).toFixed(2));
    console.log(`${name} in Chromium ${browser.version()}: ${fast} times native, or ${portable} through Asyncify`);
  });
}

for (const browser of Object.keys(BROWSERS) as Browser[]) {
  test(`${browser} alone`, async () => {
    const { times, delays } = await inBrowser(browser, "timeEngine", WORK, JOBS, ROUNDS);
    const work = Object.entries(times).map(([name, runs]) => `${name} ${median(runs)} ms`);
    const [usual, worst] = [median(delays).toFixed(), Math.max(...delays).toFixed()];
    console.log(`${browser}: ${work.join(", ")}; stop in ${usual} ms at the median, and ${worst} ms at worst`);
  });
}

test("cores", async () => {
  test.setTimeout(ROUNDS * 60_000);
  const [sizes, work] = [[1, availableParallelism()], { level: 16, depth: 22, plies: [14, 24, 40] }];
  const gains = { review: [] as number[], scores: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    const [alone, team] = await inBrowser("Chromium", "runTeams", GAME, work, sizes);
    expect(team?.findings).toEqual(alone?.findings);
    for (const job of ["review", "scores"] as const) {
      gains[job].push(Number(alone?.milliseconds[job]) / Number(team?.milliseconds[job]));
    }
  }
  for (const [job, list] of Object.entries(gains)) {
    const [usual, least, most] = [median(list), Math.min(...list), Math.max(...list)].map((gain) => gain.toFixed(2));
    console.log(`${job} on ${sizes[1]} engines: ${usual} times as fast as on one (${least} to ${most})`);
  }
});

test("download", () => {
  const site = new URL("../dist/", import.meta.url);
  const files = readdirSync(site).map((name) => readFileSync(new URL(name, site)));
  const megabytes = (contents: Buffer[]) => sum(contents.map(({ length }) => length)) / 1e6;
  const compressed = megabytes(files.map((file) => gzipSync(file)));
  console.log(`download: ${megabytes(files).toFixed(1)} MB, or ${compressed.toFixed(1)} MB with gzip`);
  expect(compressed).toBeLessThan(10);
});
