/** Links, whole and damaged. */

import { expect } from "@playwright/test";
import { alert, game, move, paste, places, play, press, shared, test, visit } from "./page";

test("links as version 0.1 wrote them still open", async ({ page }) => {
  for (const [link, mainLine, place] of [
    ["game=othello&moves=f5d6c3&ply=2&black=Ann+L%C3%A9e&white=Bob", "f5 d6 c3", "f5 d6"],
    ["game=othello&moves=f5d6c3&variation=f5f6e6&ply=2", "f5 d6 c3", "f5 f6"],
    ["game=othello&moves=d3c3b3b2f5a3a1c1&ply=9", "d3 c3 b3 b2 f5 a3 a1 c1 pass", "d3 c3 b3 b2 f5 a3 a1 c1 pass"],
    ["game=tictactoe&start=X---O----+x&moves=c3&ply=1", "c3", "c3"],
  ] as const) {
    await visit(page, `/#${link}`);
    await expect(move(page, place)).toHaveAttribute("aria-current");
    expect(await game(page)).toBe(mainLine);
    await expect(alert(page)).toBeEmpty();
  }
  await visit(page, "/#game=othello&ply=0");
  expect(await places(page)).toEqual([]);
  await visit(page, "/#moves=f5d6");
  expect(await game(page)).toBe("f5 d6");
  await expect(alert(page)).toContainText("cut short");
});

test("a damaged link gets a message and changes nothing", async ({ page }) => {
  await paste(page, '[Black "Ann Lée"]\n\n1. f5 d6 2. c3 *');
  await press(page, "Back");
  await play(page, "c4");
  const { link } = await shared(page);
  await paste(page, "e6f4");
  const before = await shared(page, "sgf");

  const start = link.indexOf("#");
  const cutsAfter = ["#", "#ga", "=othel", "=othello", "&v", "v=2", "=f5d6", "&ply=", "ply=3", "L%C3", "&end="];
  const cuts = cutsAfter.map((last) => [link.slice(0, link.indexOf(last, start) + last.length), "cut short"]);
  for (const [damaged = "", message = ""] of [
    ...cuts,
    [link.replaceAll("&", "&amp;"), "&amp;"],
    [link.replace("c3&", "\nc3&"), "across lines"],
    [link.replace("ply=3", "ply=40"), "ply 40, but has only 3"],
    [link.replace("f5d6c4", "f5d6a1"), "a1 flips nothing"],
    [link + link.slice(start).replace("#", "&"), "twice"],
    ["#game=othello&moves=f5d6c3&ply=40", "ply 40"],
    ["#game=othello&amp;moves=f5d6c3&amp;ply=2", "&amp;"],
    ["#game=othello&moves=f5d6c", "cannot be opened"],
    ["#game=othello&moves=f5d6c3&pl", "cut short"],
    ["#game=tictactoe&start=X---O", "cannot be opened"],
  ]) {
    await alert(page).evaluate((toast) => toast.replaceChildren());
    await paste(page, damaged);
    await expect(alert(page), damaged).toContainText(message);
  }
  await visit(page, link.slice(0, -12));
  await expect(alert(page)).toContainText("cut short");
  expect(await shared(page, "sgf")).toEqual(before);
  await visit(page, link);
  await expect(move(page, "f5 d6 c4")).toHaveAttribute("aria-current");
});
