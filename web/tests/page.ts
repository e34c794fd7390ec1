/** The board's page for a test, and ways to use it. */

import { test as base, expect, type Locator, type Page } from "@playwright/test";

/** It has mistakes by both sides. */
export const LONG_GAME =
  "e6f6d3e7f5f4g3c5d6f3g5h6g4h5h4h3e8d7c7f8f7c6b4e3c4d8e2c8b6b5a6b3g6a3a4c3d2f1e1f2c2d1g1h1c1g8b7a2";

/** Gives a test the loaded board, and fails it on an uncaught error in any tab or a request to another host. */
export const test = base.extend({
  context: async ({ context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => request.url().includes(`${baseURL}/`) || faults.push(request.url()));
    // The pauses that let a person follow a game would make up most of a test.
    await context.addInitScript(() => {
      const wait = window.setTimeout.bind(window);
      Object.assign(window, { setTimeout: (run: () => void, time = 0) => wait(run, time <= 1000 ? 0 : time) });
    });
    await use(context);
    expect(faults).toEqual([]);
  },
  page: async ({ page }, use) => {
    await visit(page);
    await use(page);
  },
});

/** Waits until the page has done and saved all that was asked of it, and the computer has replied. */
export async function settle(page: Page): Promise<void> {
  // A tab behind another gets one frame a second.
  await page.bringToFront();
  await page.evaluate(async () => {
    const isBusy = () => document.querySelector("#loading, [aria-busy=true], #status .thinking");
    const mustPass = () => /must pass$/.test(document.querySelector("[data-mode=play] #status")?.textContent ?? "");
    for (let calm = 0; calm < 3; calm = isBusy() || mustPass() ? 0 : calm + 1) await new Promise(requestAnimationFrame);
  });
}

export async function visit(page: Page, address = "/"): Promise<Page> {
  await page.goto(address);
  await settle(page);
  return page;
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await settle(page);
}

export const square = (page: Page, name: string): Locator => page.locator(`[data-square=${name}]`);
export const button = (page: Page, name: string | RegExp): Locator => page.getByRole("button", { name, exact: true });
export const mainLine = (page: Page): Locator => page.locator("#moves > .move .name");

export const move = (page: Page, place: string): Locator => page.locator(`[data-place="${place}"]`);
export const alert = (page: Page): Locator => page.getByRole("alert");
export const libraryRows = (page: Page): Locator => page.locator("#library-games .game");

/** Clicks each button or other element in turn, and lets the page settle after each. */
export async function press(page: Page, ...targets: (string | RegExp | Locator)[]): Promise<void> {
  for (const target of targets) {
    await (typeof target === "string" || target instanceof RegExp ? button(page, target) : target).click();
    await settle(page);
  }
}

export async function play(page: Page, squares: string): Promise<void> {
  await press(page, ...squares.split(" ").map((name) => square(page, name)));
}

/** Plays the first legal square until the game is over. */
export async function playOut(page: Page): Promise<void> {
  const legal = page.locator("[data-legal]");
  while ((await legal.count()) > 0) await press(page, legal.first());
}

/** Every move in the list, or every one that `selector` picks, as the moves that lead to it. */
export function places(page: Page, selector = "#moves .move"): Promise<string[]> {
  return page.locator(selector).evaluateAll((moves) => moves.map((move) => move.dataset.place ?? ""));
}

/** The moves of the main line. */
export async function game(page: Page): Promise<string> {
  return (await places(page, "#moves > .move")).at(-1) ?? "";
}

export function cells(page: Page): Promise<string> {
  return page.locator(".square").evaluateAll((squares) => squares.map(({ dataset }) => dataset.side ?? "-").join(""));
}

/** What Share gives, in one of its formats. */
export async function shared(page: Page, format = "moves"): Promise<{ link: string; record: string }> {
  await press(page, "Share");
  await page.getByLabel("The game as").selectOption(format);
  await settle(page);
  const [link, record] = [await page.locator("#link").inputValue(), await page.locator("#record").inputValue()];
  await press(page, "Close");
  return { link, record: record.trim() };
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
  await settle(page);
}

export async function drop(page: Page, name: string, contents: string): Promise<void> {
  await page.evaluate(
    ({ name, contents }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([contents], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    { name, contents },
  );
  await settle(page);
}

/** Types a command in the protocol's panel, which must be open. */
export async function type(page: Page, line: string): Promise<void> {
  await page.getByRole("textbox", { name: "Command" }).fill(line);
  await page.keyboard.press("Enter");
}
