/** Replays the native program's transcripts against the Worker. */

import { readdirSync, readFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";
import { isOptional, matches } from "./pattern";

const ROOT = new URL("../../tests/transcripts/", import.meta.url);
const STAND_INS: Partial<Record<string, string>> = { "#! long-line": "x".repeat(65_537), "#! end-of-input": "quit" };

/** Runs in the page. It starts a Worker, and gives it with its lines, but for GTP's empty ones. */
function start(query: string): { worker: Worker; lines: ReadableStreamDefaultReader<string> } {
  const worker = new Worker(`banmen-worker.js?${query}`, { type: "module" });
  const lines = new ReadableStream<string>({
    start(queue) {
      worker.onmessage = ({ data }) => data === "" || queue.enqueue(data);
      worker.onerror = ({ message }) => queue.error(new Error(message));
    },
  });
  return { worker, lines: lines.getReader() };
}

function queryOf(transcript: string): string {
  const flags = new URLSearchParams({ seed: "0" });
  const header = /^#! banmen-transcript 1(.*)/m.exec(transcript)?.[1] ?? "";
  for (const [, name = "", value = ""] of header.matchAll(/--(\S+) (\S+)/g)) flags.set(name, value);
  return flags.toString();
}

/** The first difference, if there is one. */
async function replay(page: Page, transcript: string): Promise<string | undefined> {
  await page.goto("icon.svg");
  const engine = await page.evaluateHandle(start, queryOf(transcript));
  let isUnrepeatable = false;
  // A Worker cannot be made to go on with the recorded move, so the transcript goes on with the Worker's.
  let adapted = (pattern: string): string => pattern;

  for (const [index, entry] of transcript.split("\n").entries()) {
    const sent = entry.startsWith(">") ? entry.slice(2) : STAND_INS[entry];
    if (sent !== undefined) {
      await engine.evaluate(({ worker }, line) => worker.postMessage(line), sent);
    } else if (entry === "#! unrepeatable") {
      isUnrepeatable = true;
    } else if (entry.startsWith("<")) {
      const pattern = entry.slice(2);
      let line: string;
      do line = await engine.evaluate(async ({ lines }) => (await lines.read()).value ?? "");
      while (!matches(pattern, line) && isOptional(line));
      if (isUnrepeatable && pattern.startsWith("bestmove ") && line.startsWith("bestmove ")) {
        adapted = (later) => later.replace(pattern.slice(9), line.slice(9));
      }
      isUnrepeatable = false;
      if (!matches(adapted(pattern), line)) return `line ${index + 1}: expected "${pattern}", heard "${line}"`;
    }
  }
  return undefined;
}

for (const dialect of readdirSync(ROOT)) {
  test(`the ${dialect} transcripts pass`, async ({ page }) => {
    for (const file of readdirSync(new URL(dialect, ROOT))) {
      expect.soft(await replay(page, readFileSync(new URL(`${dialect}/${file}`, ROOT), "utf8")), file).toBeUndefined();
    }
  });
}

test("a wrong transcript fails", async ({ page }) => {
  expect(await replay(page, "> legal\n< ok d3 * f5")).toContain('heard "ok d3 c4 f5 e6"');
  expect(await replay(page, "> move f5\n< pass o\n< ok")).toContain('heard "ok"');
});
