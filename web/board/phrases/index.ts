/** The page's language. A translation is one more file like `en.ts`, of the type `Phrases`. */

import { en } from "./en";

export type Phrases = typeof en;

export const say: Phrases = en;

/** The attributes by which `index.html` names a phrase, and what each sets. */
const TARGETS = { text: "textContent", title: "title", label: "ariaLabel", placeholder: "placeholder" };

/** Puts the fixed phrases into `index.html`. */
export function fillPage(): void {
  const phrases: Partial<Record<string, string>> = say.page;
  for (const [attribute, property] of Object.entries(TARGETS)) {
    for (const element of document.querySelectorAll<HTMLElement>(`[data-${attribute}]`)) {
      const name = element.dataset[attribute] ?? "";
      if (!phrases[name]) throw new Error(`index.html asks for the phrase "${name}", which does not exist`);
      Object.assign(element, { [property]: phrases[name] });
    }
  }
}
