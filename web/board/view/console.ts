/** The lines in and out, and a prompt. The board follows whatever is typed. */

import { adopt, commit, openSnapshot } from "../current";
import { byId, h } from "../dom";
import { readSnapshot } from "../engine/game";
import { readOpponent, useOpponent } from "../engine/searches";
import { engine } from "../engine/start";
import { forgetUploads } from "../engine/uploads";
import { notify } from "../messages";
import { say } from "../phrases";
import { act } from "../scheduler";
import { changed, opponent, state } from "../state";

/** Of each kind, so that the board's own lines never push out the typed ones. */
const MOST_LINES = 600;
const LONGEST_SHOWN = 400;

const panel = byId("console");
const log = byId("log");
const prompt = byId<HTMLInputElement>("prompt");
const showsBoard = byId<HTMLInputElement>("shows-board");

const unwritten: HTMLElement[] = [];
/** Whether the engine belongs to the prompt. */
let isTyped = false;
/** Sends a line at once, as long as no other action is waiting. */
let send: ((line: string) => void) | undefined;
const typedBefore: string[] = [];
let recalled = 0;

function note(direction: string, line: string): void {
  if (!isTyped && line.startsWith("info ")) return;
  if (unwritten.length === 0) requestAnimationFrame(write);
  const kind = direction === ">" ? "sent" : line.startsWith("error ") ? "refused" : "heard";
  const text = line.length > LONGEST_SHOWN ? `${line.slice(0, LONGEST_SHOWN)}…` : line;
  unwritten.push(h(`div.${kind}`, { "data-from": isTyped ? "prompt" : "board" }, `${direction} ${text}`));
  if (unwritten.length > 4 * MOST_LINES) unwritten.splice(0, unwritten.length, ...latest(unwritten));
}

function latest(rows: HTMLElement[]): HTMLElement[] {
  const from = (source: string): HTMLElement[] => rows.filter((row) => row.dataset.from === source).slice(-MOST_LINES);
  const kept = new Set([...from("prompt"), ...from("board")]);
  return rows.filter((row) => kept.has(row));
}

function write(): void {
  const isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  log.append(...unwritten.splice(0));
  const rows = [...log.children] as HTMLElement[];
  if (rows.length > 3 * MOST_LINES) log.replaceChildren(...latest(rows));
  if (isFollowing) log.scrollTop = log.scrollHeight;
}

/** Brings the board to where the commands that were accepted have left the engine. */
async function catchUp(lines: string[]): Promise<void> {
  const wasTyped = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line));
  if (wasTyped(/^upload\b/i)) forgetUploads();
  if (wasTyped(/^load\b/i)) await openSnapshot(await readSnapshot());
  else if (wasTyped(/^(new|position)\b/i)) await startAfresh();
  else await commit();
  if (wasTyped(/^set\s+(strategy|level)\b/i)) state.opponent = { ...opponent(), ...(await readOpponent()) };
  state.isLive = state.node.children.length === 0;
}

async function startAfresh(): Promise<void> {
  const { kind, nodes } = (await readSnapshot()).outline;
  const same = kind === state.game.kind ? opponent() : state.preferences.opponents[kind];
  await adopt(state.mode === "play" ? { mode: "play", opponent: same } : { mode: "study" }, nodes.size > 1);
}

/** Gives the prompt the engine until all that is typed has been answered. Anything else that the user does stops it. */
async function serve(first: string, signal: AbortSignal): Promise<void> {
  // The engine is then idle, so every line from here on is the prompt's.
  await useOpponent(opponent());
  const accepted: string[] = [];
  const stop = (): void => {
    send = undefined;
    engine.stop();
  };
  isTyped = true;
  await new Promise<void>((finish) => {
    send = async (line) => {
      // The log shows the data and any refusal.
      await engine
        .ask(line, () => {})
        .then(
          () => accepted.push(line),
          () => {},
        );
      if (engine.isIdle) finish();
    };
    send(first);
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop);
  });
  [send, isTyped] = [undefined, false];
  signal.removeEventListener("abort", stop);
  await catchUp(accepted);
}

function onSubmit(event: Event): void {
  event.preventDefault();
  const line = prompt.value.trim();
  if (line === "") return;
  // The board's own lines would bury the reply.
  if (typedBefore.length === 0) showsBoard.checked = false;
  recalled = typedBefore.push(line);
  prompt.value = "";
  log.scrollTop = log.scrollHeight;
  if (line.toLowerCase() === "quit") notify(say.console.cannotQuit);
  else if (send) send(line);
  else act((signal) => serve(line, signal));
}

function onKey(event: KeyboardEvent): void {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key === "Escape") prompt.blur();
  if (step === undefined) return;
  event.preventDefault();
  recalled = Math.min(Math.max(recalled + step, 0), typedBefore.length);
  prompt.value = typedBefore[recalled] ?? "";
}

export function toggleConsole(): void {
  panel.hidden = !panel.hidden;
  byId("protocol").ariaPressed = String(!panel.hidden);
  log.scrollTop = log.scrollHeight;
  prompt.focus();
  changed();
}

export function mountConsole(): void {
  byId("command").onsubmit = onSubmit;
  prompt.onkeydown = onKey;
  showsBoard.onchange = () => log.scrollTo(0, log.scrollHeight);
  engine.onLine = note;
}
