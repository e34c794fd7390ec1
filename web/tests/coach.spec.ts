/** Reasons, Practice, the explorer, the diagram and the levels. */

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { button, cells, drop, game, LONG_GAME, move, paste, play, playOut, press, reload, settle, test } from "./page";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
/** White's last move lets f4 take every disc. */
const WIPE_OUT = "d3c3b3d2e1d6d7e3";
/** Black wins by 2 with h8, and loses by 2 with h4. */
const ENDGAME = "-OOOOO-O-XXX-OOOXOXOOOOOXXXOOXO-XXXOXOXX-XXOXXOOOXXXOOOO-XXXXOO- x";

const task = (page: Page) => page.locator("#task");
const progress = (page: Page) => page.locator("#practice-choices p");
const pointedAt = (page: Page): Promise<(string | undefined)[]> =>
  page.locator(".square:has(.pointer)").evaluateAll((squares) => squares.map(({ dataset }) => dataset.square));

async function pick(page: Page, name: string, option: string): Promise<void> {
  await page.getByRole("combobox", { name, exact: true }).selectOption({ label: option });
  await settle(page);
}

/** Moves the page's date on, until it is next loaded. */
async function travel(page: Page, milliseconds: number): Promise<void> {
  await page.evaluate((milliseconds) => {
    const { now } = Date;
    Date.now = () => now() + milliseconds;
  }, milliseconds);
}

async function importCards(page: Page, cards: object[]): Promise<void> {
  await drop(page, "library.json", JSON.stringify({ format: "banmen-library", version: 1, games: [], cards }));
  await press(page, "Close");
}

/** The move that the engine proves best on the board, asked of an engine of the test's own. */
async function bestMove(page: Page): Promise<string> {
  const position = `${await cells(page)} ${await page.locator("#board").getAttribute("data-turn")}`;
  return page.evaluate(async (position) => {
    const { Engine, fields } = await import(new URL("banmen.js", location.href).href);
    const engine = new Engine({ hash: 1 });
    await engine.ask(`position ${position}`);
    return fields((await engine.ask("solve").finally(() => engine.close())).closing).move;
  }, position);
}

test("a reason is drawn, and stays while its refutation is stepped through", async ({ page }) => {
  await paste(page, WIPE_OUT);
  await expect(page.locator("#reason p")).toContainText("Black's f4 takes White's last disc");
  expect(await pointedAt(page)).toEqual(["f4"]);
  await press(page, "Next move of the refutation");
  expect(await cells(page)).not.toContain("o");
  expect([await pointedAt(page), await game(page)]).toEqual([["f4"], "d3 c3 b3 d2 e1 d6 d7 e3"]);
  await press(page, "Back in the refutation", move(page, "d3"));
  await expect(page.locator("#reason")).toBeHidden();
});

test("a new endgame is won against perfect defence, and the game on the board waits", async ({ page }) => {
  await paste(page, "f5d6c3");
  await press(page, "Practice");
  await pick(page, "Length", "6 empty squares");
  expect((await cells(page)).match(/-/g)).toHaveLength(6);
  while ((await page.locator("[data-legal]").count()) > 0) await play(page, await bestMove(page));
  await expect(task(page)).toHaveText("You won it.");
  await reload(page);
  await expect(progress(page)).toHaveText("1 learned · 0 to come back");
  await press(page, "Study");
  expect(await game(page)).toBe("f5 d6 c3");
  await press(page, "Library");
  await expect(page.locator("#library-games .game")).toHaveCount(1);
});

test("a failed endgame stops at its slip, and comes back at growing intervals", async ({ page }) => {
  const card = { id: `endgames ${ENDGAME}`, topic: "endgames", start: ENDGAME, answers: [], seen: 0, streak: 3 };
  await importCards(page, [card]);
  await press(page, "Practice");
  await play(page, "h4");
  await expect(task(page)).toHaveText("h4 throws the win away: it loses by 2. h8 wins.");
  await expect(page.locator("[data-legal]")).toHaveCount(0);

  const isOffered = async (wait: number): Promise<boolean> => {
    await travel(page, wait);
    await press(page, "Next");
    return (await cells(page)) === ENDGAME.slice(0, 64).toLowerCase();
  };
  expect([await isOffered(0), await isOffered(11 * MINUTE)]).toEqual([false, true]);
  while ((await page.locator("[data-legal]").count()) > 0) await play(page, await bestMove(page));
  expect([await isOffered(DAY / 2), await isOffered(DAY / 2)]).toEqual([false, true]);

  await press(page, "Library");
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Export all").click()]);
  expect(JSON.parse(readFileSync(await saved.path(), "utf8")).cards).toMatchObject([{ id: card.id, streak: 1 }]);
});

test("an unfinished endgame outlasts a reload and another mode, and so does one that is studied", async ({ page }) => {
  await importCards(page, [
    { id: `endgames ${ENDGAME}`, topic: "endgames", start: ENDGAME, answers: [], seen: 0, streak: 3 },
  ]);
  await press(page, "Practice");
  await play(page, "h8");
  const begun = await cells(page);
  await reload(page);
  expect(await cells(page)).toBe(begun);
  await press(page, "Play", "Practice");
  expect(await cells(page)).toBe(begun);
  await press(page, "Try again", "Study it");
  await reload(page);
  expect(await cells(page)).toBe(ENDGAME.slice(0, 64).toLowerCase());
});

test("a position that is being set up from Practice outlasts a reload", async ({ page }) => {
  await press(page, "Practice", "Set up", "Clear");
  await play(page, "a1 b1");
  await reload(page);
  expect(await cells(page)).toBe("xx".padEnd(64, "-"));
  await press(page, "Cancel");
  await expect(task(page)).toContainText("to play and win");
});

test("a reviewed game's mistakes are set again under their reason", async ({ page }) => {
  await press(page, "Practice", "Mistakes");
  await expect(task(page)).toContainText("No mistakes yet");
  await paste(page, WIPE_OUT);
  const better = await page.locator(".square:has(.better)").getAttribute("data-square");
  await press(page, "Practice");
  await pick(page, "Reason", "Wipe-out (1)");
  await expect(task(page)).toHaveText("White played e3 here. Find a better move.");
  await play(page, "e3");
  await expect(task(page)).toContainText(`${better} is better`);
  expect(await pointedAt(page)).toEqual(["f4"]);
  await press(page, "Try again");
  await play(page, better ?? "");
  await expect(task(page)).toHaveText("Right.");
  await expect(progress(page)).toHaveText("0 learned · 1 to come back");
});

test("a tree is drilled line by line, and a move that leaves it is corrected and comes back", async ({ page }) => {
  await paste(page, "(;GM[2];B[f5](;W[d6];B[c3])(;W[f6];B[e6]))");
  await press(page, "Practice", "Openings");
  await play(page, "f5 c5");
  await expect(task(page)).toHaveText("c5 leaves the repertoire. Play c3.");
  await play(page, "c3");
  await expect(task(page)).toContainText("You missed 1");
  await press(page, "Next");
  await play(page, "f5 e6");
  await expect(task(page)).toContainText("You missed none");
  await travel(page, 11 * MINUTE);
  await press(page, "Next");
  await expect(task(page)).toHaveText("A move that you missed: Black to move.");
  await play(page, "c3");
  await expect(progress(page)).toHaveText("0 learned · 1 to come back");
});

test("a named opening goes on into the book", async ({ page }) => {
  await press(page, "Practice", "Openings");
  await pick(page, "Repertoire", "Tiger");
  await pick(page, "You play", "White");
  await play(page, "d6 d3 f4");
  await expect(task(page)).toHaveText("Tiger: White to move.");
  await press(page, "Study it");
  expect(await game(page)).toMatch(/^f5 d6 c3 d3 c4 f4 \w\d$/);
});

test("the explorer counts the opened files or the library, filters them and opens a game", async ({ page }) => {
  const games = ["Ann,Bo,2023-05-01,f5d6c3d3", "Bo,Ann,2024-05-01,c4e3f6", "Cy,Bo,2025-05-01,f5d6c5f4"];
  await drop(page, "club.csv", `black,white,date,moves\n${games.join("\n")}\n`);
  await press(page, page.locator("#entries .game").first(), move(page, "f5 d6"), page.locator("#explorer summary"));
  const played = page.locator(".played");
  await expect(played).toHaveText([/^c3267%/, /^c5133%/]);
  await page.getByRole("textbox", { name: "Since" }).fill("2024");
  await expect(played).toHaveText([/^c3150%/, /^c5150%/]);
  await page.getByRole("textbox", { name: "Until" }).fill("May");
  await expect(page.locator("#explored")).toContainText("Write the dates as");
  await page.getByRole("textbox", { name: "Until" }).fill("");
  await page.getByRole("textbox", { name: "Player" }).fill("bo");
  await pick(page, "That player's colour", "As White");
  await expect(played).toHaveText([/^c51100%/]);
  await press(page, page.locator("#explored .game"));
  expect(await game(page)).toBe("f5 d6 c5 f4");
  await expect(move(page, "f5 d6")).toHaveAttribute("aria-current", "step");

  await page.getByRole("textbox", { name: "Since" }).fill("");
  await page.getByRole("textbox", { name: "Player" }).fill("");
  await pick(page, "Games to explore", "Library");
  await expect(page.locator("#explored .game .title")).toHaveText(["Cy – Bo", "Ann – Bo"]);
  await press(page, "Library", /^Delete.*Ann – Bo/, "Close");
  await expect(page.locator("#explored .game .title")).toHaveText(["Cy – Bo"]);
});

test("Share saves a diagram of part of the game", async ({ page }) => {
  await paste(page, LONG_GAME);
  await press(page, "Share", page.locator("#diagram summary"));
  await page.getByLabel("From move").fill("21");
  await page.getByLabel("To move").fill("30");
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Save diagram").click()]);
  const picture = readFileSync(await saved.path(), "utf8");
  expect([picture.match(/<circle/g)?.length, picture.includes("Moves 21–30")]).toEqual([34, true]);
  await expect(page.locator("#diagram-preview")).toHaveJSProperty("naturalWidth", 336);
});

test("a level is described, and a game played by rote is graded low", async ({ page }) => {
  await press(page, "New");
  await page.getByRole("slider").fill("1");
  await expect(page.locator("#level-note")).toHaveText(
    /^It loses about \d{3} discs a game.*Tournament players lose \d\d\.$/,
  );
  await press(page, "Start");
  await playOut(page);
  await expect(page.locator("#grade")).toHaveText(/^You played like level [1-3]\.$/);
});
