/** How the page looks: its language, light or dark, which way up the board is, and whether stable discs are marked. */

import { byId, h } from "../dom";
import { mirrored, turned, UPRIGHT } from "../orientation";
import { LANGUAGES, setLanguage } from "../phrases";
import { changed, type Preferences, state, watch } from "../state";
import { readTabLanguage, savePreferences, saveTabLanguage } from "../tab";

const languages = byId<HTMLSelectElement>("language");

function prefer(change: Partial<Preferences>): void {
  Object.assign(state.preferences, change);
  savePreferences();
  changed();
}

function isDark(): boolean {
  const { theme } = state.preferences;
  return theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

export function switchTheme(): void {
  prefer({ theme: isDark() ? "light" : "dark" });
}

export function turnBoard(): void {
  prefer({ orientation: turned(state.preferences.orientation) });
}

export function mirrorBoard(): void {
  prefer({ orientation: mirrored(state.preferences.orientation) });
}

export function rightBoard(): void {
  prefer({ orientation: UPRIGHT });
}

export function toggleStable(): void {
  prefer({ showsStable: !state.preferences.showsStable });
}

/** A link's language lasts for its tab, and comes before the user's last choice and then the browser's. */
export function chooseLanguage(): void {
  const linked = /[?#&]lang=([\w-]+)/.exec(location.hash + location.search)?.[1];
  if (linked) saveTabLanguage(linked);
  languages.value = setLanguage([linked, readTabLanguage(), state.preferences.language, ...navigator.languages]);
  changed();
}

function switchLanguage(): void {
  // Otherwise a reload would bring the link's language back.
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  address.hash = "";
  history.replaceState(null, "", address);
  saveTabLanguage(undefined);
  prefer({ language: languages.value });
  chooseLanguage();
}

function draw(): void {
  const { theme, orientation, showsStable } = state.preferences;
  document.documentElement.dataset.theme = theme ?? "";
  byId("theme").ariaPressed = String(isDark());
  byId("stable").ariaPressed = String(showsStable);
  byId("mirror").ariaPressed = String(orientation.isMirrored);
  byId("upright").ariaDisabled = String(orientation.quarterTurns === 0 && !orientation.isMirrored);
}

export function mountDisplay(): void {
  languages.append(...Object.entries(LANGUAGES).map(([lang, { name }]) => h("option", { value: lang, lang }, name)));
  languages.onchange = switchLanguage;
  chooseLanguage();
  addEventListener("hashchange", chooseLanguage);
  watch(draw);
}
