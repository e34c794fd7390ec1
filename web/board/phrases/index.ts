/** The page's language. A translation is one file of the type `Phrases`, named in `LANGUAGES`. */

import { en } from "./en";
import { ja } from "./ja";

export type Phrases = typeof en;

export const LANGUAGES: Record<string, Phrases> = { en, ja };

/** It changes when the user switches language, so read it when drawing and keep nothing from it. */
export let say: Phrases = en;

/** The attributes by which `index.html` names a phrase, and what each sets. */
const TARGETS = { text: "textContent", title: "title", label: "ariaLabel", placeholder: "placeholder" };

/** Puts the fixed phrases into `index.html`. */
function fillPage(): void {
  const phrases: Partial<Record<string, string>> = say.page;
  for (const [attribute, property] of Object.entries(TARGETS)) {
    for (const element of document.querySelectorAll<HTMLElement>(`[data-${attribute}]`)) {
      const name = element.dataset[attribute] ?? "";
      if (!phrases[name]) throw new Error(`index.html asks for the phrase "${name}", which does not exist`);
      Object.assign(element, { [property]: phrases[name] });
    }
  }
}

/** Takes the first of some tags such as `ja-JP` that the page speaks, or else English, and gives its code. */
export function setLanguage(wishes: (string | undefined)[]): string {
  const codes = wishes.map((tag) => tag?.toLowerCase().split(/[-_]/)[0] ?? "");
  const code = codes.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
  say = LANGUAGES[code] ?? en;
  document.documentElement.lang = code;
  fillPage();
  return code;
}
