/** The page in Japanese. */

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { ja } from "../board/phrases/ja";
import { alert, button, game, paste, press, square, test, visit } from "./page";

/** Every English word on the page, shown or not, but for names and keys. */
function english(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const copy = document.body.cloneNode(true) as HTMLElement;
    for (const exempt of copy.querySelectorAll("noscript, kbd, #log, #language, #speech, #toast")) exempt.remove();
    const tips = [...copy.querySelectorAll("*")].flatMap((it) => [it.getAttribute("title"), it.ariaLabel]);
    const words = [document.title, copy.textContent, ...tips].join(" ").match(/[A-Za-z][a-z]{2,}/g) ?? [];
    return words.filter((word) => !/^(banmen|Home|End|Tab|Enter|abcdefgh)$/.test(word));
  });
}

test.describe("in a Japanese browser", () => {
  test.use({ locale: "ja-JP" });

  test("the whole page is Japanese", async ({ page }) => {
    await expect(page.locator("html")).toHaveAttribute("lang", "ja");
    await press(page, "新規", "開始", square(page, "f5"), "投了");
    await expect(page.locator("#status strong")).toHaveText("黒の投了。あなたの負けです。");
    await paste(page, "(;GM[2];B[f5];W[d6];B[c3]C[よし];W[d3](;B[c4])(;B[c5]))");
    await expect(page.locator("#opening .title")).toHaveText("虎定石");
    await press(page, "棋譜庫", "閉じる", "共有");
    await expect(page.locator("#left-out")).toContainText("着手の列には変化、コメントが残りません");
    await press(page, "閉じる", "編集");
    expect(await english(page)).toEqual([]);
  });

  test("so are the engine's usual complaints", async ({ page }) => {
    for (const [text, message] of [
      ["f5d6a1", "開けません。3手目: a1 では石を返せません。打てるのは c3、c4、c5、c6、c7 です。"],
      ["f5f5", "2手目: f5 は空いていません"],
      ["f5 d6 z9", '3手目: "z9" は着手として読めません。'],
      ["hello", "開けません。棋譜が見つかりません。"],
      [`${"-".repeat(27)}OX------XO${"-".repeat(27)}`, "手番がありません"],
      [`${"-".repeat(27)}OX------XO${"-".repeat(24)} x`, "盤面は64マス必要ですが、61マスあります。"],
      ["(;GM[2];B[f5]", "棋譜が途中で切れています。"],
      ["(;GM[1];B[f5])", "オセロの棋譜ではありません。"],
      ["#game=tictactoe&start=XX-------+x&ply=0", "リンクを開けません。X が2個、O が0個のとき"],
    ] as const) {
      await paste(page, text);
      await expect(alert(page)).toContainText(message);
    }
  });

  test("the switch takes effect at once, and is remembered", async ({ page, context }) => {
    await paste(page, "d3c3b3b2f5a3a1c1e3");
    await page.getByLabel("言語").last().selectOption("en");
    await expect(page.locator("#moves")).toContainText("pass");
    const other = await context.newPage();
    await other.goto("/");
    await expect(button(other, "Library")).toBeVisible();
  });
});

test("a link may name the language, for its own tab", async ({ page, context }) => {
  for (const [link, moves] of [
    ["/#lang=ja", ""],
    ["/#lang=ja&moves=f5&ply=1", "f5"],
    ["/#game=othello&v=2&moves=f5d6&ply=2&end=1&lang=ja", "f5 d6"],
  ]) {
    await page.locator("#language").selectOption("en");
    await visit(page, link);
    await expect(button(page, "検討")).toBeVisible();
    await expect(alert(page)).toBeEmpty();
    expect(await game(page)).toBe(moves);
  }
  await page.reload();
  await expect(button(page, "検討")).toBeVisible();

  const other = await context.newPage();
  await other.goto("/");
  await expect(button(other, "Study")).toBeVisible();
  await other.goto("/?lang=ja");
  await other.getByRole("combobox", { name: "言語" }).selectOption("en");
  await other.reload();
  await expect(button(other, "Study")).toBeVisible();
});

test("every opening has a Japanese name", () => {
  const names = readFileSync("../assets/opening-names.txt", "utf8").match(/(?<=^\w+ ).*/gm) ?? [];
  expect(Object.keys(ja.openings).sort()).toEqual(names.sort());
});
