/**
 * A random walk over the page's actions, in two tabs and with reloads. At its end the library must hold every line,
 * comment and position that was played or changed and not deleted on purpose.
 */

import { expect, type Locator, type Page } from "@playwright/test";
import { button, cells, libraryRows, paste, places, press, reload, settle, square, test, type, visit } from "./page";

/** `SEEDS="3 4 5"` takes other walks. */
const SEEDS = (process.env.SEEDS ?? "1 2").split(" ").map(Number);
const STEPS = 80;

/** The moves and the comments of the game on the board. */
async function contents(page: Page): Promise<string[]> {
  return [...(await places(page)), ...(await page.locator("#moves .comment").allTextContents())];
}

async function toStart(page: Page): Promise<void> {
  await page.keyboard.press("Home");
  await settle(page);
}

/** A test's tabs are never hidden, so one that is left would go on searching. It is not told of its return, and stays stale. */
async function setHidden(page: Page, isHidden: boolean): Promise<void> {
  await page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    if (value) document.dispatchEvent(new Event("visibilitychange"));
  }, isHidden);
}

class Walk {
  /** All that must still be found. */
  readonly owed = new Set<string>();
  #random: number;

  constructor(seed: number) {
    this.#random = seed;
  }

  below(limit: number): number {
    this.#random = (Math.imul(this.#random, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#random / 2 ** 32) * limit);
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }

  /** Clicks one of some elements, if there is any. */
  async pressAny(page: Page, choices: Locator): Promise<boolean> {
    const count = await choices.count();
    const index = this.below(count);
    if (count > 0) await press(page, choices.nth(index));
    return count > 0;
  }

  /** Runs what may add to the game on the board, and must take nothing from it. */
  async change(page: Page, action: () => Promise<unknown>): Promise<void> {
    const before = await contents(page);
    await action();
    await settle(page);
    const after = await contents(page);
    expect(after).toEqual(expect.arrayContaining(before));
    if (after.join() !== before.join()) for (const item of after) this.owed.add(item);
  }

  async deleteMoves(page: Page): Promise<void> {
    await press(page, "Study");
    const [before, [current]] = [await contents(page), await places(page, "#moves [aria-current]")];
    if (!current) return;
    const first = current.replace(/ pass$/, "");
    const spared = (await places(page)).filter((place) => !`${place} `.startsWith(`${first} `));
    await press(page, /^Delete .. and all/);
    expect((await places(page)).sort()).toEqual(spared.sort());
    if (this.below(2) === 0) {
      await press(page, "Undo delete");
      expect(await contents(page)).toEqual(before);
    } else {
      const after = await contents(page);
      for (const item of before) if (!after.includes(item)) this.owed.delete(item);
    }
  }

  async openFromLibrary(page: Page): Promise<boolean> {
    await press(page, "Library");
    const isOpened = await this.pressAny(page, libraryRows(page));
    if (!isOpened) await press(page, "Close");
    return isOpened;
  }

  async deleteGame(page: Page): Promise<void> {
    if (!(await this.openFromLibrary(page))) return;
    await toStart(page);
    const held = [...(await contents(page)), await cells(page)];
    await press(page, "Library");
    const rows = page.locator("#library-games .entry");
    const row = rows.nth(await rows.evaluateAll((rows) => rows.findIndex((row) => row.dataset.current)));
    await press(page, row.locator(".icon").last());
    if (this.below(2) === 0) await press(page, row.locator(".link"));
    else for (const item of held) this.owed.delete(item);
    await press(page, "Close");
  }

  async comment(page: Page): Promise<void> {
    await press(page, "Study");
    const box = page.locator("#comment");
    if ((await box.inputValue()) === "") await this.change(page, () => box.fill(`Note ${this.below(1e9)}`));
  }

  async setUp(page: Page): Promise<void> {
    await press(page, "Set up", "Usual start", square(page, "a1"), square(page, `c${1 + this.below(3)}`));
    const position = await cells(page);
    if (this.below(3) === 0) await reload(page);
    await this.pick([() => press(page, "Done"), () => press(page, "Study"), () => paste(page, "f5f6")])();
    if ((await page.locator("#setup").isHidden()) && position.length === 64) this.owed.add(position);
    else await press(page, "Cancel");
  }

  async typeCommand(page: Page): Promise<void> {
    await press(page, "Protocol");
    const line = this.pick(["new", "undo", "go depth 1", "position start moves d3c5"]);
    await (/^(new|position)/.test(line) ? type(page, line) : this.change(page, () => type(page, line)));
    await settle(page);
    await press(page, "Protocol");
  }

  async startWithTerms(page: Page): Promise<void> {
    await press(page, "New");
    await page.getByLabel("Clock").selectOption({ label: this.pick(["None", "30 min"]) });
    await page.getByLabel("eight random moves").setChecked(this.below(2) === 0);
    await press(page, "Start");
  }

  /** Each action, as many times as it is likely. */
  actions(page: Page): (() => Promise<unknown>)[] {
    const changing = (action: () => Promise<unknown>) => () => this.change(page, action);
    const move = changing(() => this.pressAny(page, page.locator("[data-legal]")));
    const step = changing(() => this.pressAny(page, page.locator("#steps button:visible:not([aria-disabled=true])")));
    const name = ["", `[Black "Player ${this.below(3)}"]\n\n`];
    return [
      ...Array(10).fill(move),
      step,
      step,
      changing(() => this.pressAny(page, page.locator("#moves .move"))),
      changing(() => press(page, this.pick(["Play", "Play", "Study"]))),
      changing(() => this.pressAny(page, page.locator("#status .link, #promote:enabled:visible"))),
      changing(() => this.pressAny(page, page.locator("#promote:enabled:visible"))),
      changing(() => paste(page, "#game=othello&v=2&moves=f5d6")),
      () => this.comment(page),
      () => this.deleteMoves(page),
      () => this.deleteGame(page),
      () => this.openFromLibrary(page),
      () => this.setUp(page),
      () => this.typeCommand(page),
      () => press(page, "New", page.locator(this.pick(["#first", "#second"])), button(page, "Start")),
      () => this.startWithTerms(page),
      () => paste(page, `${this.pick(name)}1. f5 d6 2. ${this.pick(["c3", "c4", "c5"])} *`),
      () => reload(page),
    ];
  }
}

async function wholeLibrary(page: Page): Promise<string[]> {
  const found: string[] = [];
  await press(page, "Library");
  const games = await libraryRows(page).count();
  for (let index = 0; index < games; index++) {
    await press(page, libraryRows(page).nth(index), "Study");
    await toStart(page);
    found.push(...(await contents(page)), await cells(page));
    await press(page, "Library");
  }
  return found;
}

for (const seed of SEEDS) {
  test(`random walk ${seed} loses nothing`, async ({ page, context }) => {
    test.setTimeout(900_000);
    const [walk, tabs] = [new Walk(seed), [page, await visit(await context.newPage())]];
    let tab = page;
    for (let step = 0; step < STEPS; step++) {
      if (walk.below(5) === 0) {
        await setHidden(tab, true);
        tab = walk.pick(tabs);
        await setHidden(tab, false);
        await settle(tab);
        // Half of the time both tabs then have the same game.
        if (walk.below(2) === 0) await tab.evaluate(() => sessionStorage.clear()).then(() => reload(tab));
      }
      await walk.pick(walk.actions(tab))();
    }
    const last = await context.newPage();
    for (const tab of tabs) await tab.close();
    const found = await wholeLibrary(await visit(last));
    expect(walk.owed.size).toBeGreaterThan(10);
    expect([...walk.owed].filter((item) => !found.includes(item))).toEqual([]);
  });
}
