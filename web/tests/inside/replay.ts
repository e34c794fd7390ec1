/** Replays one of the native program's transcripts against a Worker. */

import { isOptional, matches } from "./pattern";

const STAND_INS: Partial<Record<string, string>> = { "#! long-line": "x".repeat(65_537), "#! end-of-input": "quit" };

/** The Worker's lines, but for GTP's empty ones. */
function linesOf(worker: Worker): ReadableStreamDefaultReader<string> {
  return new ReadableStream<string>({
    start(queue) {
      worker.onmessage = ({ data }) => data === "" || queue.enqueue(data);
      worker.onerror = ({ message }) => queue.error(new Error(message));
    },
  }).getReader();
}

function queryOf(transcript: string): string {
  const flags = new URLSearchParams({ seed: "0" });
  const header = /^#! banmen-transcript 1(.*)/m.exec(transcript)?.[1] ?? "";
  for (const [, name = "", value = ""] of header.matchAll(/--(\S+) (\S+)/g)) flags.set(name, value);
  return flags.toString();
}

async function compare(worker: Worker, transcript: string): Promise<string> {
  const lines = linesOf(worker);
  let isUnrepeatable = false;
  // A Worker cannot be made to go on with the recorded move, so the transcript goes on with the Worker's.
  let adapted = (pattern: string): string => pattern;

  for (const [index, entry] of transcript.split("\n").entries()) {
    const sent = entry.startsWith(">") ? entry.slice(2) : STAND_INS[entry];
    if (sent !== undefined) {
      worker.postMessage(sent);
    } else if (entry === "#! unrepeatable") {
      isUnrepeatable = true;
    } else if (entry.startsWith("<")) {
      const pattern = entry.slice(2);
      let line: string;
      do line = (await lines.read()).value ?? "";
      while (!matches(pattern, line) && isOptional(line));
      if (isUnrepeatable && pattern.startsWith("bestmove ") && line.startsWith("bestmove ")) {
        adapted = (later) => later.replace(pattern.slice(9), line.slice(9));
      }
      isUnrepeatable = false;
      if (!matches(adapted(pattern), line)) return `line ${index + 1}: expected "${pattern}", heard "${line}"`;
    }
  }
  return "passed";
}

/** Gives "passed", or else the first difference. */
export function replay(transcript: string): Promise<string> {
  const worker = new Worker(`banmen-worker.js?${queryOf(transcript)}`, { type: "module" });
  return compare(worker, transcript).finally(() => worker.terminate());
}
