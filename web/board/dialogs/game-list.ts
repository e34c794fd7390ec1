/** What the library and a file's list have in common. */

import { h } from "../dom";

/** A longer list is slow to draw, and is searched rather than read. */
export const MOST_SHOWN = 200;

export function gameButton(
  title: string,
  details: (string | false | undefined)[],
  counts: string,
  open: () => void,
): HTMLElement {
  const text = h("span.text", {}, h("bdi.title", {}, title), h("bdi.details", {}, details.filter(Boolean).join(" · ")));
  return h("button.game", { type: "button", onclick: open }, text, h("span.counts", {}, counts));
}

/** The games whose text has every word of the query, in any letter case. */
export function matching<T>(games: T[], query: string, textOf: (game: T) => string): T[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return games;
  return games.filter((game) => {
    const text = textOf(game).toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
