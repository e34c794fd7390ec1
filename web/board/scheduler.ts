/**
 * Shares the one engine. What the user asks for runs in order, and ends whatever runs in the background,
 * which starts afresh when nothing is waiting and the page can be seen.
 */

import { keep } from "./current";
import { engine } from "./engine/start";
import { complain } from "./messages";
import { changed } from "./state";

/** Its signal is aborted by the next action. */
type Task = (signal: AbortSignal) => unknown;

let idleTask: (signal: AbortSignal) => Promise<void> = async () => {};
let latest = new AbortController();
let actions: Promise<void> = Promise.resolve();
let unfinished = 0;

/** Runs `action` after those before it, and then saves the game. If it throws, the user is told. */
export function act(action: Task): void {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  // An action has stopped the background already, and its own job, such as reading a file, must finish.
  if (unfinished === 0 && !engine.isIdle) engine.stop();
  unfinished++;
  changed();
  actions = actions
    .then(() => action(signal))
    .catch(complain)
    .then(keep)
    .catch(complain)
    .then(() => {
      unfinished--;
      changed();
      if (signal.aborted || document.hidden) return;
      idleTask(signal).catch((error) => signal.aborted || complain(error));
    });
}

export function isActing(): boolean {
  return unfinished > 0;
}

export function whenIdle(task: typeof idleTask): void {
  idleTask = task;
  // When the page is seen again it catches up with the library, and that action restarts the task.
  document.addEventListener("visibilitychange", () => document.hidden && act(() => {}));
}
