/** Promoting, deleting, commenting on and exporting lines, and keeping a position that is being set up. */

import { expect } from "@playwright/test";
import {
  button,
  cells,
  drop,
  game,
  libraryRows,
  move,
  paste,
  places,
  play,
  press,
  reload,
  settle,
  shared,
  square,
  test,
} from "./page";

const PROMOTE = "Make this the main line";

test("a slip that was typed in Study gives way to another line, and can be deleted", async ({ page }) => {
  await press(page, "Study");
  await play(page, "f5 d6 c7");
  expect(await game(page)).toBe("f5 d6 c7");
  await press(page, "Back", square(page, "c3"), PROMOTE, square(page, "d3"));
  expect(await game(page)).toBe("f5 d6 c3 d3");
  await press(page, move(page, "f5 d6 c7"), "Delete c7 and all after it");
  await reload(page);
  expect(await places(page)).toEqual(["f5", "f5 d6", "f5 d6 c3", "f5 d6 c3 d3"]);
});

test("Delete takes only the move on the board and what follows, and can be undone", async ({ page }) => {
  await paste(page, "(;GM[2];B[f5](;W[d6])(;W[f6](;B[e6]C[Kept];W[f4])(;B[c4]C[Lost];W[c3])))");
  const { record } = await shared(page, "sgf");
  await press(page, move(page, "f5 f6 c4"));
  await button(page, /^Delete c4/).dblclick();
  await settle(page);
  expect(await places(page)).toEqual(["f5", "f5 d6", "f5 f6", "f5 f6 e6", "f5 f6 e6 f4"]);
  await press(page, /^Delete f6/, "Undo delete", "Undo delete");
  await expect(move(page, "f5 f6 c4")).toHaveAttribute("aria-current");
  await expect(button(page, "Undo delete")).toBeHidden();
  await press(page, "To the start");
  expect((await shared(page, "sgf")).record).toBe(record);
});

test("a double click on Try plays the better move and no more", async ({ page }) => {
  await paste(page, "f5f6e6f4g7");
  const better = (await button(page, /^Try/).textContent())?.slice(-2);
  await button(page, /^Try/).dblclick({ delay: 100 });
  await settle(page);
  await expect(move(page, `f5 f6 e6 f4 ${better}`)).toHaveAttribute("aria-current");
});

test("a variation is reviewed, commented on and exported, alone or with the game", async ({ page }) => {
  const note = "Too early] <b>\\\n\n確定石　なし";
  await paste(page, '[Black "Ann"]\n[White "Bob"]\n\n1. f5 f6 2. e6 f4 3. e3 {The usual move} *');
  await press(page, "Back", square(page, "g7"));
  await expect(move(page, "f5 f6 e6 f4 g7")).toContainText("?");
  await page.getByLabel("Comment on g7").pressSequentially("f5 n");
  await page.getByLabel("Comment on g7").fill(note);
  await settle(page);
  await reload(page);
  await expect(page.getByLabel("Comment on g7")).toHaveValue(note);

  const { record: alone } = await shared(page, "pgn");
  expect(alone).toMatch(/Ann.*g7.*Too early/s);
  expect(alone).not.toContain("e3");
  await press(page, "To the start");
  const { record: whole } = await shared(page, "sgf");
  await press(page, "New", "Start");
  await drop(page, "game.sgf", whole.replace("Ann", "Cy"));
  expect(await game(page)).toBe("f5 f6 e6 f4 e3");
  expect(await page.locator("#moves .comment").allTextContents()).toEqual(["The usual move", note]);
});

test("playing on in somebody's game leaves their moves as its main line", async ({ page }) => {
  await paste(page, '[Black "Ann"]\n[White "Bob"]\n\n1. d3 c3 2. b3 d2 3. e1 d6 4. d7 e3 5. f5 *');
  await press(page, "Back", "Play", square(page, "f4"), "Review the game");
  expect(await game(page)).toMatch(/f5$/);
  expect((await shared(page)).record).toBe("d3c3b3d2e1d6d7e3f4");
});

for (const way of [["Study"], ["New", "Play from here"], ["Share", "Close"], ["Set up"]]) {
  test(`a position that is being set up outlasts ${way.join(", ")}`, async ({ page }) => {
    await press(page, "Set up", square(page, "a1"), square(page, "h8"));
    const position = await cells(page);
    await press(page, ...way);
    await expect(page.locator("#setup")).toBeHidden();
    expect(await cells(page)).toBe(position);
    expect((await shared(page, "ggf")).link).toContain(`start=${position.toUpperCase()}+x`);
  });
}

test("a position that is being set up outlasts a reload, a bad paste and another game", async ({ page }) => {
  await press(page, "Set up", square(page, "a1"));
  const position = await cells(page);
  await reload(page);
  await paste(page, "f5a1");
  await expect(page.locator("#setup")).toBeVisible();
  await paste(page, "f5d6");
  await press(page, "Library", libraryRows(page).filter({ hasText: "A position" }));
  expect(await cells(page)).toBe(position);
});
