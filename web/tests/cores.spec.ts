/** Study on several engines, and on none while it is hidden. */

import { test as base, expect, type Page } from "@playwright/test";
import type * as Package from "../node/banmen";
import { inBrowser } from "./browsers";
import { GAME } from "./client";
import { alert, paste, press, test } from "./page";

base("a team of any size finds what one engine's own commands do", async () => {
  const { Engine, fields }: typeof Package = await import(new URL("../dist/banmen-node.js", import.meta.url).href);
  const engine = new Engine();
  await engine.ask(`move ${GAME}`);
  const review = (await engine.ask("review level 11 explain")).data;
  await engine.ask("goto 44");
  const hints = (await engine.ask("hint all depth 60")).data.filter((line) => line.startsWith("hint "));
  const proofs = hints.map(fields).map(({ hint, score }) => `${hint} ${score}`);
  engine.close();

  const runs = await inBrowser("Chromium", "runTeams", GAME, { level: 11, depth: 10, plies: [20, 44] }, [1, 3]);
  expect(runs.map(({ findings }) => findings)).toEqual(Array(2).fill({ review, proofs: proofs.sort() }));
});

/** Gives the page three cores, and has it count the commands that its Workers have yet to answer. */
async function watchWorkers(page: Page, failing = -1): Promise<() => Promise<number[]>> {
  await page.addInitScript((failing) => {
    const owed: number[] = [];
    class Counting extends Worker {
      readonly #index = owed.push(0) - 1;
      constructor(address: string, options: WorkerOptions) {
        super(owed.length === failing ? `${address}&level=0` : address, options);
        this.addEventListener("message", ({ data }) => /^(ok|bestmove|error|readyok)\b/.test(data) && this.#owe(-1));
      }
      #owe(more: number): void {
        owed[this.#index] = (owed[this.#index] ?? 0) + more;
      }
      override postMessage(line: string): void {
        if (line !== "stop") this.#owe(1);
        super.postMessage(line);
      }
    }
    Object.assign(window, { Worker: Counting, owed });
    Object.defineProperties(navigator, { hardwareConcurrency: { value: 3 }, deviceMemory: { value: 8 } });
  }, failing);
  await page.goto("/");
  return () => page.evaluate(() => (window as unknown as { owed: number[] }).owed);
}

function setHidden(page: Page, value: boolean): Promise<unknown> {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);
}

base("every engine searches while the page is seen, and none while it is hidden", async ({ page }) => {
  const owed = await watchWorkers(page);
  await expect.poll(owed, "playing needs no helper").toEqual([0]);
  await paste(page, "f5d6c3d3c4");
  await expect.poll(owed).toEqual([1, 1, 1]);
  await setHidden(page, true);
  await expect.poll(owed).toEqual([0, 0, 0]);
  await setHidden(page, false);
  await expect.poll(owed).toEqual([1, 1, 1]);
});

base("a helper that cannot start is done without", async ({ page }) => {
  await watchWorkers(page, 1);
  await paste(page, "f5d6c3d3c4b3b2");
  await expect(page.locator("#moves [data-mark]").first()).toBeVisible();
  await expect(alert(page)).toBeEmpty();
});

test("moves that mirror each other keep one score", async ({ page }) => {
  await press(page, "Study");
  await expect(page.locator("#analysis")).toContainText(/depth (1[6-9]|[2-9]\d)/);
  const scores = await page.locator(".square .score").allTextContents();
  expect(scores).toEqual(Array(4).fill(scores[0]));
});
