/** Gives a test the npm package's client, in a page with nothing else on it. */

import type { JSHandle, Page } from "@playwright/test";
import type * as Client from "../client/banmen";

export async function loadClient(page: Page): Promise<JSHandle<typeof Client>> {
  await page.goto("icon.svg");
  return page.evaluateHandle((address): Promise<typeof Client> => import(address), "/banmen.js");
}

/** A whole game between two low levels. */
export const GAME =
  "e6f4d3c4c3d6e3c2b5c5c6e2b6f3b4f5c1b3d2a4f1f6a5e7f2b2g4a3a1e1d1c7c8g5g3h4h6h3h5g2h1g6h2g1h7g7d8e8d7f7a2b1h8g8f8a7b7a6a8b8";
