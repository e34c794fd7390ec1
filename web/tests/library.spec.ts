/** The library: what it keeps, in two tabs and with full storage, and what it takes over from version 0.1. */

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import {
  alert,
  button,
  cells,
  drop,
  game,
  libraryRows,
  paste,
  places,
  play,
  press,
  reload,
  settle,
  square,
  test,
  visit,
} from "./page";

/** What the page of version 0.1 wrote in a first tab, while a second played on and began to set up a position. */
const RELEASED: Record<"localStorage" | "sessionStorage", Record<string, string>> = JSON.parse(
  readFileSync(new URL("released/storage-0.1.0.json", import.meta.url), "utf8"),
);

const titles = (page: Page) => libraryRows(page).locator(".title");

async function exported(page: Page, name = page.locator("#export-library")): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), name.click()]);
  return readFileSync(await file.path(), "utf8");
}

/** Makes every write to IndexedDB fail as it does on a full disk, until `full` is taken out of the tab's storage. */
async function fillStorage(page: Page): Promise<void> {
  const refuse = () => {
    for (const name of ["put", "add"] as const) {
      const write = IDBObjectStore.prototype[name];
      IDBObjectStore.prototype[name] = function (...values: [unknown]) {
        if (sessionStorage.full) throw new DOMException("", "QuotaExceededError");
        return write.apply(this, values);
      };
    }
  };
  await page.addInitScript(refuse);
  await page.evaluate(refuse);
  await page.evaluate(() => sessionStorage.setItem("full", "yes"));
}

async function storeAsReleased(page: Page, stores: Partial<typeof RELEASED>): Promise<void> {
  await page.evaluate(({ localStorage: local, sessionStorage: session }) => {
    Object.assign(localStorage, local);
    Object.assign(sessionStorage, session);
  }, stores);
  await reload(page);
}

test("opening many games pushes out none that was played, and a game remembers your colour", async ({ page }) => {
  await press(page, "New", page.locator("#second"), "Start", page.locator("[data-legal]").first());
  await press(page, "Back", "Back", page.locator("[data-legal]").last());
  const played = await places(page);
  await press(page, "New", page.locator("#first"), "Start");
  for (let round = 1; round <= 52; round++) await paste(page, `[Round "${round}"]\n\n1. f5 *`);
  await reload(page);
  await press(page, "Library");
  await expect(libraryRows(page)).toHaveCount(51);
  await press(page, libraryRows(page).filter({ hasText: "Level 4 – You" }));
  await expect(page.locator(".player .name")).toHaveText(["Level 4", "You"]);
  await expect(page.locator("#status")).toHaveText("Your move");
  expect(await places(page)).toEqual(played);
});

test("games are named, found, deleted and had back", async ({ page }) => {
  await play(page, "f5");
  await paste(page, '[Black "Ann"]\n[White "Bob"]\n[Date "2019.05.04"]\n\n1. c4 {A quiet start} e3 *');
  await press(page, "Library", "Rename Ann – Bob");
  await page.keyboard.type("<i>Final</i>\n");
  await expect(titles(page)).toHaveText(["<i>Final</i>", "You – Level 4"]);
  for (const query of ["FINAL", "bob 2019", "c4e3", "quiet"]) {
    await page.getByRole("searchbox").fill(query);
    await expect(titles(page)).toHaveText(["<i>Final</i>"]);
  }
  await page.getByRole("searchbox").clear();
  await button(page, "Delete <i>Final</i>").dblclick();
  await expect(titles(page)).toHaveText(["You – Level 4"]);
  await press(page, "Delete You – Level 4", page.locator(".deleted", { hasText: "Final" }).getByRole("button"));
  await reload(page);
  await press(page, "Library");
  await expect(titles(page)).toHaveText(["<i>Final</i>"]);
  await press(page, libraryRows(page));
  await expect(page.locator("#moves .comment")).toHaveText("A quiet start");
});

test("the whole library moves to another browser, and a damaged file adds nothing", async ({ page, browser }) => {
  await storeAsReleased(page, RELEASED);
  await press(page, "Library");
  const [file, rows] = [await exported(page), await libraryRows(page).allTextContents()];

  const other = await visit(await browser.newPage());
  const damaged = JSON.parse(file);
  damaged.games[2].record = "(;GM[2];B[a1])";
  for (const [text, message] of [
    [file.slice(0, -50), "damaged or cut short"],
    [file.replace('"version": 1', '"version": 2'), "later version"],
    [JSON.stringify(damaged), "Game 3 of games.json is damaged"],
    [file, "Imported 7 games."],
    [file, "Imported 0 games. The library had 7 already."],
  ] as const) {
    await drop(other, "games.json", text);
    await expect(alert(other)).toContainText(message);
  }
  // SGF has its own spelling of a date.
  await expect(libraryRows(other)).toHaveText(rows.map((row) => row.replace("2024.03.09", "2024-03-09")));
  expect(await exported(other)).toBe(file);
  await other.close();
});

test("a stale tab never overwrites the newer game", async ({ page, context }) => {
  await press(page, "Study");
  await play(page, "f5 d6");
  const newer = await visit(await context.newPage());
  await play(newer, "c3 d3");
  await press(page, "Back");
  const third = await visit(await context.newPage());
  await expect(square(third, "d3")).toHaveAttribute("data-last");
  await third.close();

  await play(page, "f6");
  await expect(alert(page)).toContainText("Another tab has changed this game");
  await play(newer, "c4");
  await reload(newer);
  expect(await game(newer)).toBe("f5 d6 c3 d3 c4");
  await reload(page);
  expect(await places(page)).toEqual(["f5", "f5 d6", "f5 f6"]);
});

test("a tab that comes back into view catches up", async ({ page, context }) => {
  await play(page, "f5");
  const newer = await visit(await context.newPage());
  await press(newer, newer.locator("[data-legal]").first());
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await settle(page);
  expect(await places(page)).toEqual(await places(newer));
});

test("full storage gets a message, and the games wait until there is room", async ({ page }) => {
  await fillStorage(page);
  await play(page, "f5");
  const played = await game(page);
  await expect(page.locator("#unsaved")).toContainText("storage is full");
  await paste(page, "c4");
  expect(await exported(page, page.locator("#export-unsaved"))).toContain("B[f5]");
  await page.evaluate(() => sessionStorage.removeItem("full"));
  await press(page, "Back");
  await expect(page.locator("#unsaved")).toBeHidden();
  await reload(page);
  await press(page, "Library", libraryRows(page).filter({ hasText: "You" }));
  expect(await game(page)).toBe(played);
});

test("what version 0.1 stored moves in whole, and only once", async ({ page }) => {
  interface OldNode {
    move: string;
    children: OldNode[];
  }
  const below = ({ children }: OldNode): string[] =>
    children.flatMap((child) => [child.move, ...below(child).map((rest) => `${child.move} ${rest}`)]);
  const value = (text = "") => JSON.parse(text).value;
  const { localStorage: local, sessionStorage: session } = RELEASED;
  const games = [value(session.banmen).game, value(local.banmen).game, ...value(local["banmen-earlier"])];

  await storeAsReleased(page, RELEASED);
  await expect(page.locator(".player .name")).toHaveText(["Level 6", "You"]);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  expect(await game(page)).toBe(value(session.banmen).moves.join(" "));
  const keys = await page.evaluate(() => [...Object.keys(localStorage), ...Object.keys(sessionStorage)]);
  expect(keys.filter((key) => key in local)).toEqual([]);

  await storeAsReleased(page, RELEASED);
  const mainLines = [];
  for (const [index, { root }] of games.entries()) {
    await press(page, "Library");
    await expect(libraryRows(page)).toHaveCount(games.length);
    await press(page, libraryRows(page).nth(index), "To the start");
    expect((await places(page)).sort()).toEqual(below(root).sort());
    expect((await cells(page)).toUpperCase()).toBe(root.cells);
    mainLines.push(await game(page));
  }
  expect(mainLines.slice(3, 6)).toEqual(["h8", "d3 c3 b3 b2 f5 a3 a1 c1 pass", "f5 d6 c3 d3 c4"]);
  await press(page, "Library");
  await expect(libraryRows(page).nth(5)).toContainText(/Ann Lée – 村上 健.*Club night · 2024.03.09/);
});

test("the old data stays until the move has succeeded, with the position that was being set up", async ({ page }) => {
  await fillStorage(page);
  await storeAsReleased(page, { localStorage: RELEASED.localStorage });
  await expect(page.locator("#unsaved")).toContainText("storage is full");
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(RELEASED.localStorage);

  page.on("dialog", (leaving) => leaving.accept());
  await page.evaluate(() => sessionStorage.removeItem("full"));
  await reload(page);
  await expect(square(page, "a1")).toHaveAttribute("data-side", "x");
  await expect(page.locator("#setup")).toBeVisible();
  await press(page, "Library");
  await expect(libraryRows(page)).toHaveCount(6);
});

test("a damaged old game costs no other, and is not deleted", async ({ page }) => {
  const earlier = String(RELEASED.localStorage["banmen-earlier"]).replace('"move":"h8"', '"move":"d4"');
  await storeAsReleased(page, { localStorage: { "banmen-earlier": earlier } });
  await expect(alert(page)).toContainText("damaged");
  expect(await page.evaluate(() => localStorage["banmen-earlier-unreadable"])).toBe(earlier);
  await press(page, "Library");
  await expect(libraryRows(page)).toHaveCount(4);
});
