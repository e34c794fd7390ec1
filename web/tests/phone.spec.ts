/** The layout on phones, upright and on their sides. */

import { expect, type Page } from "@playwright/test";
import { LONG_GAME, paste, press, test } from "./page";

const SCREENS = [
  [320, 568, "ja"],
  [320, 568, "en"],
  [375, 553, "en"],
  [390, 720, "ja"],
  [568, 320, "en"],
  [844, 340, "ja"],
] as const;

/** What is wrong with the page, or with the dialog or the menu that is open. */
function faults(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const THUMB = 39.5;
    const top = document.querySelector("dialog[open], :popover-open");
    const shown = (selector: string, within: ParentNode = top ?? document) =>
      [...within.querySelectorAll<HTMLElement>(selector)].filter((it) => it.checkVisibility());
    const isOnScreen = (it: Element): boolean => {
      const { left, top, right, bottom } = it.getBoundingClientRect();
      return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    };
    const isUncovered = (it: Element): boolean => {
      const { x, y, width, height } = it.getBoundingClientRect();
      return it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    const isSmall = (it: Element): boolean => {
      const { width, height } = (it.closest("label") ?? it).getBoundingClientRect();
      return Math.min(width, height) < THUMB;
    };
    const spills = (it: Element): boolean => it.scrollWidth > it.clientWidth + 1;
    const isWiderThanSquare = (it: HTMLElement): boolean => it.offsetWidth > (it.parentElement?.offsetWidth ?? 0) - 2;
    const named = (fault: string, elements: Element[]) => elements.map((it) => `${fault}: ${it.id || it.textContent}`);
    const fixed = top ? [top] : shown("#board, #status, #task, #steps button, header button");
    return [
      ...named(
        "out of view",
        fixed.filter((it) => !isOnScreen(it) || !isUncovered(it)),
      ),
      ...named("too small", shown("button, select, input, textarea").filter(isSmall)),
      ...named("too wide", [...fixed, ...shown("#sheet, .button", document), document.documentElement].filter(spills)),
      ...named("crowded", shown(".square .score").filter(isWiderThanSquare)),
    ];
  });
}

for (const [width, height, language] of SCREENS) {
  test.describe(`at ${width}x${height} in ${language}`, () => {
    test.use({ viewport: { width, height }, locale: language, hasTouch: true, isMobile: true });

    test("the board, the status and the steps stay in view, and a thumb can hit every control", async ({ page }) => {
      const check = async (...ids: string[]): Promise<void> => {
        await press(page, ...ids.map((id) => page.locator(id)));
        expect(await faults(page), ids.join()).toEqual([]);
      };
      await check("[data-square=f5]");
      await paste(page, LONG_GAME.slice(0, 50));
      await page.locator(".square .score").first().waitFor();
      await expect(page.locator("#graph")).toBeInViewport({ ratio: 0.99 });
      await check("#moves .move >> nth=20");
      await check("#menu");
      await check("#view");
      await page.keyboard.press("Escape");
      for (const dialog of ["#new", "#open", "#library", "#share", "#help"]) {
        await check(...(dialog === "#new" ? [] : ["#menu"]), dialog);
        await press(page, page.locator("dialog[open] .close"));
      }
      await check("#explorer summary");
      await check("#practice");
      for (const topic of [1, 2]) await check(`#practice-choices button >> nth=${topic}`);
      await check("#study");
      await check("#menu", "#edit");
      await expect(page.locator("#setup .button").first()).toBeInViewport({ ratio: 0.99 });
    });
  });
}
