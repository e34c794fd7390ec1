/** The page's buttons and keys. */

import {
  hint,
  lastChoice,
  leaveSetup,
  leaveVariation,
  restoreDeleted,
  setMode,
  stepBack,
  stepForward,
  toEnd,
  toMistake,
  toStart,
  undo,
} from "./actions";
import { showLibrary } from "./dialogs/library";
import { askForNewGame } from "./dialogs/new-game";
import { askToOpen } from "./dialogs/open";
import { offerToShare } from "./dialogs/share";
import { byId } from "./dom";
import { act, isActing } from "./scheduler";
import { changed, isComputersTurn, isOver, state, watch } from "./state";
import { savePreferences } from "./tab";
import { choose } from "./view/board";
import { toggleConsole } from "./view/console";
import { cancelSetup, startSetup } from "./view/setup";

interface Control {
  button?: string;
  keys?: string[];
  run(): unknown;
}

function switchTheme(): void {
  const { preferences } = state;
  const isDark = preferences.theme ? preferences.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  preferences.theme = isDark ? "light" : "dark";
  savePreferences();
  changed();
}

const CONTROLS: Control[] = [
  { button: "start", keys: ["Home", "ArrowUp"], run: () => act(toStart) },
  { button: "back", keys: ["ArrowLeft", "j"], run: () => act(stepBack) },
  { button: "forward", keys: ["ArrowRight", "k"], run: () => act(stepForward) },
  { button: "end", keys: ["End", "ArrowDown"], run: () => act(toEnd) },
  { button: "undo", keys: ["u"], run: () => act(undo) },
  { button: "hint", keys: ["t"], run: () => act(hint) },
  { button: "play", run: () => act(() => setMode("play")) },
  { button: "study", run: () => act(() => setMode("study")) },
  { button: "new", keys: ["n"], run: askForNewGame },
  { button: "open", keys: ["o"], run: askToOpen },
  { button: "library", keys: ["l"], run: showLibrary },
  { button: "edit", keys: ["i"], run: () => act(() => (state.draft ? leaveSetup() : startSetup())) },
  { button: "share", keys: ["s"], run: offerToShare },
  { button: "protocol", keys: ["p"], run: toggleConsole },
  { button: "theme", run: switchTheme },
  { button: "help", keys: ["?"], run: () => byId<HTMLDialogElement>("help-dialog").showModal() },
  { keys: ["m"], run: () => act(() => setMode(state.mode === "play" ? "study" : "play")) },
  { keys: ["["], run: () => act(() => toMistake(-1)) },
  { keys: ["]"], run: () => act(() => toMistake(1)) },
  { keys: ["Escape"], run: () => act(state.draft ? cancelSetup : leaveVariation) },
];

/** The letter of a square that is being typed. */
let column = "";

function onKey(event: KeyboardEvent): void {
  const isTyping = event.target instanceof Element && event.target.closest("dialog, #console, textarea");
  if (!isTyping && !state.draft && event.key === "z" && (event.ctrlKey || event.metaKey)) act(restoreDeleted);
  if (isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (column && /^[1-8]$/.test(key)) choose(column + key);
  column = /^[a-h]$/.test(key) ? key : "";

  const control = CONTROLS.find(({ keys }) => keys?.includes(key));
  // Set up hides the game, so there is nothing to step through.
  if (!control || (state.draft && !["Escape", "?", "i", "l", "m", "n", "o", "s"].includes(key))) return;
  event.preventDefault();
  control.run();
}

function draw(): void {
  const { dataset } = document.documentElement;
  const { game, node, draft, deletions, preferences } = state;
  Object.assign(dataset, { game: game.kind, mode: draft ? "setup" : state.mode, theme: preferences.theme ?? "" });
  byId("panel").ariaBusy = String(isActing());
  for (const mode of ["play", "study"]) byId(mode).ariaPressed = String(mode === state.mode);
  byId("edit").ariaPressed = String(draft !== undefined);
  for (const id of ["start", "back"]) byId(id).ariaDisabled = String(!node.parent);
  for (const id of ["forward", "end"]) byId(id).ariaDisabled = String(node.children.length === 0);
  byId("undo").ariaDisabled = String(!lastChoice() && deletions.length === 0);
  byId("hint").ariaDisabled = String(isOver() || isComputersTurn());
}

export function mountControls(): void {
  for (const { button, run } of CONTROLS) if (button) byId(button).onclick = run;
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }
  document.addEventListener("keydown", onKey);
  watch(draw);
}
