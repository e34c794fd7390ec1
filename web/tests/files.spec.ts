/** Opening games, good and bad. */

import { expect } from "@playwright/test";
import { alert, button, drop, mainLine, paste, press, square, test } from "./page";

test("one game is picked from a long file, and its names stay text", async ({ page }) => {
  const name = "<img src=x onerror=alert(1)>";
  const game = (black: string, moves: string) => `[Black "${black}"]\n[White "Bob"]\n\n${moves} *\n\n`;
  const text = game("Ann", "1. f5 d6").repeat(3000) + game("Cy", "1. a1") + game(name, "1. c4 e3 2. f6");
  await page.locator("#chooser").setInputFiles({ name: "my club.pgn", mimeType: "", buffer: Buffer.from(text) });
  // Keys that are pressed meanwhile must not stop the reading.
  while (await page.locator("#found").isHidden()) await page.keyboard.press("Home");
  await expect(page.locator("#found")).toContainText("3,001 games");
  await expect(page.locator("#problems")).toContainText("game 3001");
  await page.getByRole("searchbox").fill("onerror");
  await button(page, /onerror/).click();
  await expect(mainLine(page)).toHaveText([/c4/, /e3/, /f6/]);
  await expect(page.locator(".player .name")).toHaveText([name, "Bob"]);
  await button(page, "Share").click();
  await page.getByLabel("The game as").selectOption("sgf");
  await expect(page.locator("#record")).toHaveValue(/PB\[<img/);
});

test("bad input gets a message and changes nothing, and a replaced game can be had back", async ({ page }) => {
  await paste(page, "f5d6c3");
  await expect(mainLine(page)).toHaveCount(3);
  for (const [input, message] of [
    ["f5d6a1b2", "a1 flips nothing"],
    ["hello", "no games found"],
    ["http://example.test/#game=othello&moves=f5%0Aquit", "The link cannot be opened"],
  ] as const) {
    await paste(page, input);
    await expect(page.getByRole("alert")).toContainText(message);
  }
  await square(page, "h8").click();
  await expect(page.getByRole("alert")).toContainText("White cannot play h8");
  await expect(mainLine(page)).toHaveCount(3);

  await paste(page, "c4e3");
  await expect(mainLine(page)).toHaveCount(2);
  await button(page, "Library").click();
  await button(page, /^f5 d6 c3/).click();
  await expect(mainLine(page)).toHaveCount(3);
});

test("a dropped file's list outlasts a bad file and another game", async ({ page }) => {
  await drop(page, "two.txt", "f5d6c3\nc4e3f6e6\n");
  await button(page, /Game 1/).click();
  await expect(mainLine(page)).toHaveCount(3);
  await drop(page, "nothing.txt", "");
  await expect(page.getByRole("alert")).toHaveText("nothing.txt is empty.");
  await paste(page, "e6");
  await expect(mainLine(page)).toHaveCount(1);
  await button(page, "Open").click();
  await button(page, "Last list").click();
  await button(page, /Game 2/).click();
  await expect(mainLine(page)).toHaveCount(4);
});

test("a file's list starts at its top, numbers its games, and each is saved under its own name", async ({ page }) => {
  const file = (name: string) => `[Black "${name}"]\n[White "Bob"]\n[Date "2019.05.04"]\n\n1. f5 *\n\n`.repeat(40);
  const save = async (): Promise<string> => {
    await press(page, "Share");
    const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Save file").click()]);
    await press(page, "Close");
    return saved.suggestedFilename();
  };
  await press(page, square(page, "f5"));
  expect(await save()).toMatch(/^You – Level 4 \d{4}-\d\d-\d\d \d{4}\.txt$/);
  await drop(page, "one.pgn", file("Ann"));
  await press(page, /Game 40/);
  await drop(page, "two.pgn", file("Cy"));
  await expect(button(page, /Game 1 /)).toBeInViewport();
  await press(page, /Game 1 /);
  expect(await save()).toMatch(/^Cy – Bob 2019.05.04\.txt$/);
});

test("messages are in a player's words", async ({ page }) => {
  for (const [text, message] of [
    ["#game=othello&moves=f5d6c&ply=3", /is not a move; use a square from a1 to h8, or pass$/],
    ["#game=tictactoe&start=X---O----&ply=0", /missing the side to move; use one of x, o$/],
    ["f5f5", "That cannot be opened: move 2: f5 is occupied. The legal moves are f4, d6, f6."],
  ] as const) {
    await paste(page, text);
    await expect(alert(page)).toHaveText(message);
  }
  // As over plain HTTP.
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await press(page, "Share", "Copy link");
  await expect(alert(page)).toContainText("The text is selected");
});
