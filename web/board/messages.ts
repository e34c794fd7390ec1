/** Tells the user things: on the screen for a while, or through a screen reader alone. */

import { Refusal } from "../client/banmen";
import { byId, h } from "./dom";
import { say } from "./phrases";

const toast = byId("toast");
const speech = byId("speech");
let timer = 0;

export function notify(text: string, kind: "note" | "error" = "note"): void {
  // A modal dialog hides the rest of the page from both kinds of reader.
  (document.querySelector("dialog[open]") ?? document.body).append(toast);
  toast.replaceChildren(h(`p.${kind}`, {}, text));
  clearTimeout(timer);
  timer = setTimeout(dismiss, 2000 + 70 * text.length);
}

export function dismiss(): void {
  toast.replaceChildren();
}

/** The engine's words as a player would put them. It writes in English, for somebody who types its commands. */
export function plainly(text: string): string {
  const bare = text.replace(/; usage: .*/, "");
  return say.engine.reduce((text, [pattern, words]) => text.replace(pattern, words), bare);
}

/** What to tell a player of an error. A fault in the page itself goes to the browser's console. */
export function reasonFor(error: unknown): string {
  if (error instanceof Refusal) return plainly(error.message);
  if (error instanceof DOMException && /^Not(Found|Readable)/.test(error.name)) return say.open.unreadable;
  if (error instanceof Error && error.name === "Error") return error.message;
  console.error(error);
  return say.unexpected;
}

export function complain(error: unknown): void {
  notify(reasonFor(error), "error");
}

/** Adds to what is being read out, so that a quick reply does not cut off the move before it. */
export function speak(text: string): void {
  speech.append(h("p", {}, text));
  if (speech.children.length > 4) speech.firstChild?.remove();
}
