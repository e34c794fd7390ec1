/** Playing against the computer. */

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { button, game, mainLine, paste, places, play, playOut, press, shared, square, test } from "./page";

test("the line that is played to the end is the game, and is reviewed and saved", async ({ page }) => {
  const legal = page.locator("[data-legal]");
  await press(page, legal.first(), legal.first(), legal.first());
  const abandoned = await game(page);
  await press(page, "Back", "Back", legal.last(), "Study", legal.first(), "Play");
  if (await button(page, "Play on from here").isVisible()) await press(page, "Play on from here");
  await playOut(page);
  const played = await game(page);
  expect(await places(page, ".variation .move")).toContain(abandoned);
  expect((await shared(page)).record).toBe(played.replace(/pass| /g, ""));
  const counts = await Promise.all(["x", "o"].map((side) => page.locator(`[data-side=${side}]`).count()));
  await expect(page.locator(".count")).toHaveText(counts.map(String));
  await expect(page.locator("#status")).toContainText(`${Math.max(...counts)}–${Math.min(...counts)}`);

  await button(page, "Review the game").click();
  await expect(page.locator("#moves .value")).toHaveCount(played.split(" ").length, { timeout: 100_000 });
  await page.locator("#graph .dot").first().click({ force: true });
  await expect(page.locator("#status")).toContainText(/Inaccuracy|Mistake|Blunder/);

  await press(page, "Share");
  await page.getByLabel("The game as").selectOption("pgn");
  const [record] = await Promise.all([page.waitForEvent("download"), button(page, "Save file").click()]);
  expect(readFileSync(await record.path(), "utf8")).toContain(`[Result "${counts.join("-")}"]`);
  const [image] = await Promise.all([page.waitForEvent("download"), button(page, "Save image").click()]);
  expect(readFileSync(await image.path(), "latin1")).toMatch(/^.PNG/);
});

test("the computer moves first at tic-tac-toe and wins, on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await button(page, "New").click();
  await page.getByText("Tic-tac-toe").click();
  await expect(page.locator("[name=strategy] option")).toHaveText(["Random", "Rules", "Lookahead", "Expert"]);
  await page.locator("#second").click();
  await press(page, "Start");
  // Each of these replies loses by force: an edge to the centre or a corner, and the far corner to an edge.
  const losing = { b1: "a3", a2: "c1", c2: "a1", b3: "a1" }[await game(page)] ?? "b1";
  await play(page, losing);
  await playOut(page);
  await expect(page.locator("#status")).toContainText("X wins. You lost.");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("keys alone play, undo and ask for a hint, and the moves are spoken", async ({ page }) => {
  await page.keyboard.type("f5");
  await expect(page.locator("#speech")).toContainText(/Black plays f5, flipping 1\. Black 4, White 1.*White plays/);
  await page.keyboard.type("ut");
  await expect(page.locator("[data-hint][data-legal]")).toHaveCount(1);
  await expect(page.locator("[data-side]")).toHaveCount(4);
  await square(page, "d3").focus();
  for (const key of ["ArrowLeft", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(mainLine(page)).toHaveText(["c4", /../]);
});

test("the computer varies its games at a level that plays from the book", async ({ page }) => {
  const firstMoves = new Set<string | null>();
  // The four first moves are images of each other, so in any book they are equally likely.
  for (let games = 0; games < 20 && firstMoves.size < 2; games++) {
    await page.keyboard.press("n");
    await page.locator("#second").click();
    await page.getByRole("slider").fill("10");
    await press(page, "Start");
    firstMoves.add(await mainLine(page).textContent());
  }
  expect(firstMoves.size).toBe(2);
});

test("a forced pass is made and told", async ({ page }) => {
  await paste(page, "d3c3b3b2f5a3a1");
  await button(page, "Play").click();
  await square(page, "c1").click();
  await expect(page.locator("#status")).toHaveText("Black passed. Your move");
  await expect(page.locator("#speech")).toContainText("Black passes. White to move.");
});

test("by default the computer does not fall for a fork at tic-tac-toe", async ({ page }) => {
  await press(page, "New", page.getByText("Tic-tac-toe"));
  await expect(page.locator("#level-name")).toHaveText("10: perfect");
  // After a corner only the centre holds, and after the far corner only an edge.
  for (let games = 0; games < 5; games++) {
    await press(page, "Start");
    await play(page, "a1 c3");
    expect(await game(page)).toMatch(/^a1 b2 c3 (b1|a2|c2|b3)$/);
    await press(page, "New");
  }
  await press(page, page.locator("#new-form").getByText("Othello"));
  await expect(page.locator("#level-name")).toHaveText("4: medium");
});

test("only a game that the user played out is called won", async ({ page }) => {
  await paste(page, "d3c3b3d2e1d6d7e3");
  await press(page, "Play", square(page, "f4"));
  await expect(page.locator("#status")).toContainText("Black wins 13–0. You won!");
  await press(page, "New");
  await expect(button(page, "Play from here")).toBeHidden();
  await press(page, "Close", "Back", "Back", "New", page.locator("#second"), "Play from here", "To the end");
  await expect(page.locator("#status strong")).toHaveText("Black wins 13–0");
});

test("Share follows a reply that comes while it is open", async ({ page }) => {
  // Both are asked for before the computer can move.
  await page.evaluate(() => {
    for (const selector of ["[data-square=f5]", "#share"]) document.querySelector<HTMLElement>(selector)?.click();
  });
  await expect(page.locator("#record")).toHaveValue(/^f5..\n$/);
  await expect(page.locator("#link")).toHaveValue(/moves=f5..&ply=2/);
});
