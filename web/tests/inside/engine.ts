/** An engine beside the page. */

import { Engine } from "../../client/banmen";

export function startEngine(): Engine {
  return new Engine(new Worker("banmen-worker.js", { type: "module" }));
}
