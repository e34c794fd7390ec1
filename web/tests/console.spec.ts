/** The protocol's panel. */

import { expect } from "@playwright/test";
import { button, game, libraryRows, paste, places, press, settle, square, test, type } from "./page";

test("the board follows typed commands", async ({ page }) => {
  await button(page, "Study").click();
  await button(page, "Protocol").click();
  for (const line of ["move f5 d6", "go infinite", "isready"]) await type(page, line);
  await expect(page.locator("#log")).toContainText("< readyok");
  await type(page, "move a1");
  await expect(page.locator("#log .refused").last()).toContainText("error illegal-move");
  await expect(square(page, "d6")).toHaveAttribute("data-last");
});

test("a typed setting changes the opponent, and leaves the rest of it", async ({ page }) => {
  await button(page, "Protocol").click();
  await type(page, "set hash 32");
  await type(page, "options");
  await expect(page.locator("#log")).toContainText(/> options< option strategy[^<]*< option level value 4 /);
  await type(page, "set strategy greedy");
  await expect(page.locator(".player .name")).toHaveText(["You", "Greedy"]);
});

test("a typed load keeps the names, new starts another game, and only the replies are shown", async ({ page }) => {
  await paste(page, "c4e3");
  await press(page, "Protocol");
  await type(page, "load text (;GM[Othello]PB[Ann]PW[Bob]B[F5]W[D6];)");
  await expect(page.locator(".player .name")).toHaveText(["Ann", "Bob"]);
  for (const line of ["undo 2", "new", "legal"]) {
    await type(page, line);
    await settle(page);
  }
  await expect(page.locator(".player .name")).toHaveText(["Black", "White"]);
  expect(await places(page)).toEqual([]);
  const shown = page.locator("#log > :visible");
  await expect(shown).toHaveText([
    /^> load/,
    "< ok",
    "> undo 2",
    "< ok",
    "> new",
    "< ok",
    "> legal",
    "< ok d3 c4 f5 e6",
  ]);
  await expect(shown.last()).toBeInViewport();
  await press(page, "Library", libraryRows(page).filter({ hasText: "Ann – Bob" }));
  expect(await game(page)).toBe("f5 d6");
});
