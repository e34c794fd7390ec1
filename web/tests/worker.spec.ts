/** The Worker, as another page would use it. */

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { loadClient } from "./client";

test("bench gives the native count on the SIMD kernel", async ({ page }) => {
  const nodes = readFileSync(new URL("../../tests/data/bench-nodes.txt", import.meta.url), "utf8").trim();
  const client = await loadClient(page);
  const engine = await client.evaluateHandle(({ Engine }) => new Engine());
  for (const memory of ["new", "used before"]) {
    const { closing } = await engine.evaluate((engine) => engine.ask("bench"));
    expect(closing, `in memory that is ${memory}`).toContain(`ok kernel simd128 nodes ${nodes} `);
  }
});

test("what a Worker cannot have is refused or done without", async ({ page }) => {
  const script: [string, RegExp][] = [
    ["name", /"name" is not a command/],
    ["set hash 5000", /1024/],
    ["set book mine.book", /mine\.book/],
    ["load file games.pgn", /games\.pgn/],
    ["set threads 256", /^ok$/],
    ["set ponder on", /^ok$/],
    ["go depth 12", /^bestmove/],
    ["go", /^bestmove/],
    ["quit", /^$/],
    ["legal", /has quit/],
  ];
  const client = await loadClient(page);
  const replies = await client.evaluate(
    ({ Engine }, lines) => {
      const engine = new Engine();
      return Promise.all(lines.map((line) => engine.ask(line).then(({ closing }) => closing, String)));
    },
    script.map(([line]) => line),
  );
  expect(replies).toEqual(script.map(([, reply]) => expect.stringMatching(reply)));
});

test("a bad flag is named, and what hosts add to an address is passed over", async ({ page }) => {
  const client = await loadClient(page);
  const failure = await client.evaluate(({ Engine }) =>
    new Engine(new Worker("banmen-worker.js?v=2&worker_file&type=module&level=21", { type: "module" }))
      .ask("id")
      .catch(String),
  );
  expect(failure).toBe('Error: "21" is not a number from 1 to 20 for level');
});

test("a page that comes in place of the engine is named", async ({ page }) => {
  const client = await loadClient(page);
  const failure = await client.evaluate(({ Engine }) => new Engine({ wasm: "index.html" }).ask("id").catch(String));
  expect(failure).toContain("banmen.wasm is damaged");
});
