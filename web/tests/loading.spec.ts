/** The board before its engine comes, without it, offline, and as an app. */

import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { host } from "./host";
import { button, mainLine, square, test, visit } from "./page";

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

base("it opens and plays with its server gone", async ({ page }) => {
  const site = await host();
  await visit(page, site.address);
  await page.evaluate(() => navigator.serviceWorker.ready);
  site.close();
  await page.reload();
  await square(page, "f5").click();
  await expect(mainLine(page)).toHaveCount(2);
});

const wasmBytes = readFileSync(new URL("../dist/banmen.wasm", import.meta.url)).length;
for (const [name, answer] of Object.entries({
  "a front page": "<!doctype html>",
  "spoilt bytes": "x".repeat(wasmBytes),
})) {
  base(`${name} in place of the engine is not kept, and a retry mends it`, async ({ page }) => {
    const site = await host();
    site.answers.set("/banmen.wasm", answer);
    await page.goto(`${site.address}#game=othello&moves=f5d6&ply=2`);
    await expect(page.locator("#loading")).toContainText("damaged");
    expect(await page.evaluate(() => caches.keys())).toEqual([]);
    site.answers.clear();
    await button(page, "Try again").click();
    await expect(mainLine(page)).toHaveCount(2);
    site.close();
  });
}

base("a newer build whose engine comes spoilt leaves the old one in use", async ({ page }) => {
  const site = await host();
  await visit(page, site.address);
  const script = readFileSync(new URL("../dist/offline.js", import.meta.url), "utf8");
  await page.evaluate(() => navigator.serviceWorker.ready);
  site.answers.set("/offline.js", script.replace(/CACHE = .*/, 'CACHE = PREFIX + "newer";'));
  site.answers.set("/banmen.wasm", "x".repeat(wasmBytes));
  const state = await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const newer = registration.installing;
    if (newer) await new Promise((changed) => newer.addEventListener("statechange", changed));
    return newer?.state ?? "redundant";
  });
  expect(state).toBe("redundant");
  await visit(page, site.address);
  await expect(page.locator("[data-legal]")).toHaveCount(4);
  site.close();
});

base("a later project on the same port gets it back at its first visit", async ({ page }) => {
  const site = await host();
  await visit(page, site.address);
  await page.evaluate(() => navigator.serviceWorker.ready);
  site.folder = "nowhere";
  site.answers.set("/index.html", "<h1>Another project</h1>");
  await page.goto(site.address);
  await expect(page.getByRole("heading")).toHaveText("Another project");
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
  expect(await page.evaluate(() => caches.keys())).toEqual([]);
  site.close();
});

test("the browser would install it", async ({ page, context }) => {
  const session = await context.newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== "in-incognito")).toEqual([]);
  expect((await session.send("Page.getAppManifest")).data).toContain('"standalone"');
});
