/** The board before its engine comes, without it, and offline. */

import { test as base, expect } from "@playwright/test";
import { button, mainLine, square, test } from "./page";

base("the board shows before the engine comes, and keeps what is asked meanwhile", async ({ page }) => {
  const download = new Promise<() => Promise<void>>((resolve) =>
    page.route("/banmen.wasm", (route) => resolve(() => route.continue()), { times: 1 }),
  );
  await page.goto("/");
  await expect(page.locator("[data-side]")).toHaveCount(4);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await square(page, "f5").click();
  await button(page, "Share").click();
  await (await download)();
  await expect(page.locator("#link")).toHaveValue(/#game=othello&v=2&moves=f5(..&ply=2|&ply=1)&end=1$/);
  await expect(page.locator("#loading")).toBeHidden();
});

base("an engine that cannot be fetched is reported", async ({ page }) => {
  await page.route("/banmen.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto("/");
  await expect(page.locator("#loading")).toContainText("banmen.wasm could not be fetched: status 404");
});

test("it opens and plays offline", async ({ page, context }) => {
  await page.evaluate(() => navigator.serviceWorker.ready);
  await context.setOffline(true);
  await page.reload();
  await square(page, "f5").click();
  await expect(mainLine(page)).toHaveCount(2);
});
