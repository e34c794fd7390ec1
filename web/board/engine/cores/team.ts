/** Engines that share a job, one for each core. Nothing in this folder knows the page. */

import type { Engine } from "../../../client/banmen";

export interface Team {
  /** It holds the game, and stands at the position in question. Whoever aborts a job stops this one. */
  leader: Engine;
  helpers: Engine[];
}

/**
 * Runs `work` on the leader, and on each helper once that has answered `preparation`.
 * One that cannot, such as for want of memory, is done without.
 */
export async function share(
  { leader, helpers }: Team,
  preparation: string,
  signal: AbortSignal,
  work: (engine: Engine) => Promise<void>,
): Promise<void> {
  const help = (helper: Engine) =>
    helper.ask(preparation).then(
      () => work(helper),
      () => {},
    );
  const stop = (): void => {
    for (const helper of helpers) helper.stop();
  };
  signal.addEventListener("abort", stop);
  await Promise.all([work(leader), ...helpers.map(help)]);
  signal.removeEventListener("abort", stop);
  signal.throwIfAborted();
}
