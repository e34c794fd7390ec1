/** The Worker and the board in each browser. WebKit has no Promise Integration, and so runs the other copy of the code. */

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { BROWSERS, type Browser, inBrowser } from "./browsers";

const TESTS = new URL("../../tests/", import.meta.url);
const read = (path: string): string => readFileSync(new URL(path, TESTS), "utf8");
const paths = readdirSync(new URL("transcripts", TESTS), { recursive: true }) as string[];
const files = paths.filter((path) => path.endsWith(".txt"));

for (const browser of Object.keys(BROWSERS) as Browser[]) {
  test(`${browser} passes the transcripts, gives the native count, stops a search and plays a game`, async () => {
    test.slow();
    const { isIsolated, replays, bench, stops, game } = await inBrowser(browser, "checkAll", {
      ...Object.fromEntries(files.map((file) => [file, read(`transcripts/${file}`)])),
      wrong: "> legal\n< ok d3 * f5",
      short: "> move f5\n< pass o\n< ok",
    });
    expect(isIsolated).toBe(false);
    expect(replays).toEqual({
      ...Object.fromEntries(files.map((file) => [file, "passed"])),
      wrong: expect.stringContaining('heard "ok d3 c4 f5 e6"'),
      short: expect.stringContaining('heard "ok"'),
    });
    expect(bench).toContain(`ok kernel simd128 nodes ${read("data/bench-nodes.txt").trim()} `);
    expect(stops.warm, "a stopped search keeps its table").toBeLessThan(stops.cold);
    expect(game).toEqual({ status: expect.stringMatching(/won|lost|draw/i), errors: [] });
  });
}
