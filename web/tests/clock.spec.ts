/** Games on a clock. The page's time stands still, and passes only when a test says so. */

import { expect, type Page } from "@playwright/test";
import { game, libraryRows, press, reload, settle, shared, square, test } from "./page";

const clocks = (page: Page) => page.getByRole("timer");

test.beforeEach(async ({ page }) => {
  const stopTime = () => Object.assign(performance, { now: () => Number(sessionStorage.now ?? 0) });
  await page.addInitScript(stopTime);
  await page.evaluate(stopTime);
});

/** Lets time pass, and waits until any running clock has had its turn to notice. */
async function wait(page: Page, seconds: number): Promise<void> {
  await page.evaluate(async (seconds) => {
    const tick = () =>
      new Promise<void>((resolve) => {
        const timer = setInterval(() => resolve(clearInterval(timer)), 250);
      });
    await tick();
    sessionStorage.now = Number(sessionStorage.now ?? 0) + 1000 * seconds;
    await tick();
  }, seconds);
  await settle(page);
}

async function begin(page: Page, clock: string, how = "Start"): Promise<void> {
  await press(page, "New");
  await page.getByLabel("Clock").selectOption({ label: clock });
  await press(page, how);
}

test("a clock runs only while you play, outlasts a reload, and is saved with the game", async ({ page }) => {
  await begin(page, "3 min + 2 s");
  await reload(page);
  await wait(page, 500);
  await press(page, square(page, "f5"));
  await wait(page, 30);
  await expect(clocks(page)).toHaveText(["2:32", "3:02"]);
  for (const [away, back] of [
    ["Study", "Play"],
    ["Help", "Close"],
  ] as const) {
    await press(page, away);
    await wait(page, 500);
    await press(page, back);
  }
  await reload(page);
  await expect(clocks(page)).toHaveText(["2:32", "3:02"]);
  await press(page, page.locator("[data-legal]").first());
  await expect(clocks(page)).toHaveText(["2:34", "3:04"]);
  expect((await shared(page, "sgf")).record).toMatch(/TM\[180\].*BL\[154\]/s);
  await press(page, "Undo");
  await expect(clocks(page)).toHaveText(["3:02", "3:02"]);
});

test("a game is lost on time, and Undo gives the move's time back", async ({ page }) => {
  await begin(page, "1 min");
  await press(page, square(page, "f5"));
  await wait(page, 61);
  await expect(page.locator("#status strong")).toHaveText("Black lost on time. You lost.");
  await expect(clocks(page)).toHaveText(["0:00", "1:00"]);
  expect((await shared(page, "sgf")).record).toMatch(/RE\[W\+T/);
  await press(page, "Undo");
  await wait(page, 1);
  await expect(clocks(page)).toHaveText(["0:59", "1:00"]);
});

test("playing from here on a clock starts a game of its own, with the moves so far", async ({ page }) => {
  await press(page, square(page, "f5"));
  const played = await game(page);
  await begin(page, "5 min", "Play from here");
  expect(await game(page)).toBe(played);
  await expect(clocks(page)).toHaveText(["5:00", "5:00"]);
  await press(page, "Library");
  await expect(libraryRows(page)).toHaveCount(2);
});
