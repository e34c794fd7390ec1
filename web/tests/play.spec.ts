/** Playing against the computer. */

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  button,
  cells,
  game,
  mainLine,
  paste,
  places,
  play,
  playOut,
  press,
  reload,
  settle,
  shared,
  square,
  test,
} from "./page";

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
  await page.getByText("Tic-tac-toe", { exact: true }).click();
  await expect(page.locator("[name=strategy] option")).toHaveText(["Random", "Rules", "Lookahead", "Expert"]);
  await page.locator("#second").click();
  await press(page, "Start");
  // Each of these replies loses by force: an edge to the centre or a corner, and the far corner to an edge.
  const losing = { b1: "a3", a2: "c1", c2: "a1", b3: "a1" }[await game(page)] ?? "b1";
  await play(page, losing);
  await playOut(page);
  await expect(page.locator("#status")).toContainText("X wins. You lost.");
  expect(await page.locator("[data-winning][data-side=x]").count()).toBeGreaterThanOrEqual(3);
  await press(page, "Back");
  await expect(page.locator("[data-winning]")).toHaveCount(0);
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
  await press(page, "New", page.getByText("Tic-tac-toe", { exact: true }));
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

test("your own pass is told until you move again, and Undo goes back over it", async ({ page }) => {
  // Every move is forced.
  await paste(page, `--------OX-X--------X---${"-".repeat(32)}XO------ X`);
  await press(page, "Play", square(page, "c8"));
  await expect(page.locator("#status")).toHaveText("You had to pass. White played c2, e2. Your move");
  await press(page, "Undo");
  await expect(page.locator("#status")).toHaveText("Your move");
  await expect(square(page, "c8")).toHaveAttribute("data-legal");
});

test("Undo and Hint are dimmed when they would do nothing", async ({ page }) => {
  await press(page, "New", page.locator("#second"), "Start");
  await expect(button(page, "Undo")).toBeDisabled();
  await press(page, "Hint");
  await expect(button(page, "Hint")).toBeDisabled();
  await press(page, page.locator("[data-hint]"));
  for (const name of ["Undo", "Hint"]) await expect(button(page, name)).toBeEnabled();
  await press(page, "Back");
  await expect(button(page, "Hint")).toBeDisabled();
});

test("a double click on Start plays no move", async ({ page }) => {
  await press(page, "New");
  const box = await square(page, "f5").boundingBox();
  if (!box) throw new Error("f5 is not shown");
  await button(page, "Start").evaluate(
    (start, { x, y }) => Object.assign(start.style, { position: "fixed", left: `${x}px`, top: `${y}px`, zIndex: 1 }),
    box,
  );
  await button(page, "Start").dblclick({ delay: 100 });
  await settle(page);
  expect(await places(page)).toEqual([]);
});

test("a move is typed on a keyboard whose digits need Shift", async ({ page }) => {
  await press(page, "Study");
  const keys = [
    ["f", "KeyF"],
    ["Shift", "ShiftLeft"],
    ["5", "Digit5"],
    ["d", "KeyD"],
    ["-", "Digit6"],
  ];
  for (const [key, code] of keys) await page.dispatchEvent("body", "keydown", { key, code });
  await expect(mainLine(page)).toHaveText(["f5", "d6"]);
});

test("resigning ends the game and is saved, and Undo takes it back", async ({ page }) => {
  await expect(button(page, "Resign")).toBeDisabled();
  await press(page, square(page, "f5"), "Resign");
  const played = await game(page);
  await reload(page);
  await expect(page.locator("#status strong")).toHaveText("Black resigned. You lost.");
  await expect(page.locator("[data-legal]")).toHaveCount(0);
  expect((await shared(page, "sgf")).record).toMatch(/RE\[W\+R/);
  await press(page, "Undo");
  expect(await game(page)).toBe(played);
  await press(page, page.locator("[data-legal]").first());
  await expect(mainLine(page)).toHaveCount(4);
  expect((await shared(page, "sgf")).record).toContain("RE[Void]");
});

test("a balanced start is nobody's choice, and outlasts a reload", async ({ page }) => {
  await press(page, "New", page.getByLabel("eight random moves"), "Start");
  await expect(mainLine(page)).toHaveCount(8);
  const opening = await game(page);
  expect(readFileSync("../assets/openings.txt", "utf8")).toContain(opening.replaceAll(" ", ""));
  await reload(page);
  expect(await game(page)).toBe(opening);
  await expect(button(page, "Undo")).toBeDisabled();
  await press(page, "Study");
  await expect(page.locator("#moves .value")).toHaveCount(8);
  await expect(page.locator("#moves [data-mark]")).toHaveCount(0);
});

test("the board turns and mirrors, and its squares keep their names", async ({ page }) => {
  const look = async (): Promise<string[]> => [
    (await page.locator(".square").first().getAttribute("data-square")) ?? "",
    ...(await page.locator("#columns, #rows").allTextContents()),
  ];
  await press(page, "Study", "View", "Turn");
  expect(await look()).toEqual(["a8", "87654321", "abcdefgh"]);
  await press(page, "Mirror");
  expect(await look()).toEqual(["a1", "12345678", "abcdefgh"]);
  await press(page, "Turn");
  await reload(page);
  expect(await look()).toEqual(["h1", "hgfedcba", "12345678"]);
  await square(page, "d4").focus();
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(mainLine(page)).toHaveText(["c4"]);
  await press(page, "View", "Upright");
  expect((await cells(page)).slice(24, 32)).toBe("--xxx---");
});

test("stable discs are marked on request", async ({ page }) => {
  await paste(page, "d3c3b3b2f5a3a1");
  await expect(page.locator("[data-stable]")).toHaveCount(0);
  await press(page, "View", "Stable discs");
  await expect(page.locator("[data-stable]")).toHaveAccessibleName(/^a1, Black, stable/);
});
