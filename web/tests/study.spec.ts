/** Studying a game or a position. */

import { expect, type Page } from "@playwright/test";
import { button, cells, LONG_GAME, mainLine, paste, places, press, reload, settle, shared, square, test } from "./page";

/** Black has to pass after the eighth move. */
const WITH_A_PASS = "d3c3b3b2f5a3a1c1";
/** Black wins by 2 with h8. */
const ENDING = "-OOOOO-O-XXX-OOOXOXOOOOOXXXOOXO-XXXOXOXX-XXOXXOOOXXXOOOO-XXXXOO- X";

/** The list of moves, with its marks and values, once the review is done. */
async function reviewed(page: Page): Promise<string[]> {
  await expect(page.getByText("Reviewing")).toBeHidden({ timeout: 100_000 });
  return page.locator("#moves > .move").allTextContents();
}

test("a running review says so, and Help explains its marks", async ({ page }) => {
  await paste(page, LONG_GAME);
  await expect(page.locator("#reviewing")).toHaveText(/^Reviewing: \d+ of \d+$/);
  await press(page, "Help");
  await expect(page.locator("#help-dialog")).toContainText(/The rules.*flip.*\?!\s*An inaccuracy.*\?\?\s*A blunder/s);
});

test("a variation keeps the game, and survives a reload and a link", async ({ page, browser }) => {
  await paste(page, `${WITH_A_PASS}e3`);
  await expect(mainLine(page)).toHaveCount(10);
  await expect(mainLine(page).nth(8)).toHaveText("pass");
  await mainLine(page).nth(1).click();
  await expect(page.locator(".square .score[data-kind=estimate]")).toHaveCount(4);
  await square(page, "c4").click();
  await expect(page.locator(".variation .name")).toHaveText(["c4"]);

  await page.reload();
  await button(page, "Share").click();
  await expect(page.locator("#record")).toHaveValue("d3c3c4\n");
  await page.getByLabel("What to save").selectOption("game");
  await expect(page.locator("#record")).toHaveValue(`${WITH_A_PASS}e3\n`);
  const other = await browser.newPage();
  await other.goto(await page.locator("#link").inputValue());
  await expect(other.locator(".variation [aria-current] .name")).toHaveText("c4");
  await expect(mainLine(other)).toHaveCount(10);
  await other.close();
});

test("the opening's name and the book's values are shown", async ({ page }) => {
  await paste(page, "f5d6c3d3c4");
  await expect(page.locator("#opening")).toContainText("Tiger");
  await mainLine(page).first().click();
  await expect(square(page, "d6")).toHaveAccessibleName(/estimate, book \S+, played next/);
  await expect(square(page, "d6").locator(".book")).toBeVisible();
  await page.locator("#opening").getByRole("button", { name: "f6" }).click();
  await expect(page.locator(".variation .name")).toHaveText(["f6"]);
});

test("a position is set up by hand and proved", async ({ page }) => {
  await button(page, "Set up").click();
  await button(page, "Clear").click();
  await square(page, "a1").click();
  await button(page, "White").first().click();
  await square(page, "b1").click();
  await button(page, "Done").click();
  await expect(square(page, "c1")).toHaveAttribute("aria-label", /c1, empty, legal, \+64/);
  await paste(page, ENDING);
  await expect(square(page, "h8")).toHaveAttribute("aria-label", /\+2 proof/);
  await page.locator(".line").first().getByRole("button").nth(2).click();
  await expect(mainLine(page)).toHaveText(["h8", /../, /../]);
});

test("each mark of the graph names its move and goes to it, where the better move is shown", async ({ page }) => {
  await paste(page, LONG_GAME);
  await reviewed(page);
  const marks = await page.locator("#graph .dot").all();
  expect(marks.length).toBeGreaterThan(4);
  for (const mark of marks) {
    const move = (await mark.getAttribute("data-move")) ?? "";
    await mark.click({ force: true });
    await expect(square(page, move)).toHaveAttribute("data-last");
    await expect(page.locator("#graph")).toHaveAttribute("title", new RegExp(`^${move}: `));
    const better = (await button(page, /^Try/).textContent())?.slice(-2) ?? "";
    await expect(page.locator(".square:has(.better)")).toHaveAttribute("data-square", better);
  }
});

test("one button goes from mistake to mistake, and round again", async ({ page }) => {
  await expect(button(page, "Next mistake")).toBeHidden();
  await paste(page, LONG_GAME.slice(0, 30));
  await reviewed(page);
  const marked = await places(page, "#moves .move:has([data-mark])");
  expect(marked.length).toBeGreaterThan(1);
  await press(page, "To the start");
  for (const place of [...marked, marked[0]]) {
    await press(page, "Next mistake");
    expect(await places(page, "#moves [aria-current]")).toEqual([place]);
  }
});

test("Set up takes cells that have no side to move", async ({ page }) => {
  const bare = ENDING.slice(0, 64);
  await press(page, "Set up", page.getByRole("group", { name: "To move" }).getByRole("button", { name: "White" }));
  await paste(page, bare.replaceAll("-", ".").replace(/.{8}/g, "$&\n"));
  expect((await cells(page)).toUpperCase()).toBe(bare);
  await press(page, "Clear", "Paste");
  await page.locator("#pasted").fill(bare);
  await press(page, page.locator("#open-text"), "Done");
  expect((await shared(page, "ggf")).link).toContain(`start=${bare}+o`);
});

test("stepping while the graph fills changes no mark, and a reload keeps the review", async ({ page, browser }) => {
  const moves = LONG_GAME.slice(0, 40);
  const other = await browser.newPage();
  await other.goto(`/#moves=${moves}&ply=0`);
  await settle(other);
  const undisturbed = await reviewed(other);
  await other.close();
  expect(undisturbed.join()).toContain("?");

  await paste(page, moves);
  for (let steps = 0; steps < 15; steps++) await press(page, "Back");
  expect(await reviewed(page)).toEqual(undisturbed);
  await reload(page);
  expect(await page.locator("#moves > .move").allTextContents()).toEqual(undisturbed);
});

test("the bar shows who won at the end of a variation", async ({ page }) => {
  await paste(page, "d3c3b3d2e1d6d7e3f5");
  await press(page, "Back", square(page, "f4"));
  await expect(page.locator("#status")).toContainText("Black wins 13–0");
  expect(Number(await page.locator("#bar").evaluate(({ style }) => style.getPropertyValue("--share")))).toBeGreaterThan(
    0.9,
  );
});

test("a forced pass at the end of a pasted game is part of the game", async ({ page }) => {
  await paste(page, WITH_A_PASS);
  await expect(mainLine(page).last()).toHaveText("pass");
  await expect(page.locator(".variation")).toHaveCount(0);
});
