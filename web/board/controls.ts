/** The page's buttons and keys. */

import {
  acceptDraft,
  canHint,
  canResign,
  canUndo,
  hint,
  leaveSetup,
  leaveVariation,
  mistakes,
  resign,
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
import { MODES } from "./library/entry";
import { enterPractice } from "./practice/session";
import { act, isActing } from "./scheduler";
import { state, watch } from "./state";
import { choose } from "./view/board";
import { toggleConsole } from "./view/console";
import { mirrorBoard, rightBoard, switchTheme, toggleStable, turnBoard } from "./view/display";
import { cancelSetup, startSetup } from "./view/setup";

interface Control {
  button?: string;
  keys?: string[];
  run(): unknown;
}

const CONTROLS: Control[] = [
  { button: "start", keys: ["Home", "ArrowUp"], run: () => act(toStart) },
  { button: "back", keys: ["ArrowLeft", "j"], run: () => act(stepBack) },
  { button: "forward", keys: ["ArrowRight", "k"], run: () => act(stepForward) },
  { button: "end", keys: ["End", "ArrowDown"], run: () => act(toEnd) },
  { button: "undo", keys: ["u"], run: () => act(undo) },
  { button: "hint", keys: ["t"], run: () => act(hint) },
  { button: "resign", run: () => act(resign) },
  { button: "mistake", keys: ["]"], run: () => act(() => toMistake(1)) },
  { button: "cancel", run: () => act(cancelSetup) },
  { button: "done", run: () => act(acceptDraft) },
  ...MODES.map((mode) => ({ button: mode, run: () => act(() => setMode(mode)) })),
  { button: "practice", run: () => act(() => leaveSetup().then(enterPractice)) },
  { button: "new", keys: ["n"], run: askForNewGame },
  { button: "open", keys: ["o"], run: askToOpen },
  { button: "library", keys: ["l"], run: showLibrary },
  { button: "edit", keys: ["i"], run: () => act(() => (state.draft ? leaveSetup() : startSetup())) },
  { button: "share", keys: ["s"], run: offerToShare },
  { button: "protocol", keys: ["p"], run: toggleConsole },
  { button: "turn", keys: ["r"], run: turnBoard },
  { button: "mirror", keys: ["v"], run: mirrorBoard },
  { button: "upright", run: rightBoard },
  { button: "stable", keys: ["x"], run: toggleStable },
  { button: "theme", run: switchTheme },
  { button: "help", keys: ["?"], run: () => byId<HTMLDialogElement>("help-dialog").showModal() },
  { keys: ["m"], run: () => act(() => setMode(state.mode === "play" ? "study" : "play")) },
  { keys: ["["], run: () => act(() => toMistake(-1)) },
  { keys: ["Escape"], run: () => act(state.draft ? cancelSetup : leaveVariation) },
];

/** The letter of a square that is being typed. */
let column = "";

function onKey(event: KeyboardEvent): void {
  const { target, ctrlKey, metaKey, altKey } = event;
  const isTyping = target instanceof Element && target.closest("dialog, #console, textarea, input, select");
  if (!isTyping && !state.draft && event.key === "z" && (ctrlKey || metaKey)) act(restoreDeleted);
  const isShortcut = (ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph");
  if (isTyping || isShortcut || event.defaultPrevented || ["Shift", "CapsLock"].includes(event.key)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // Escape closes a menu by itself.
  if (key === "Escape" && document.querySelector(":popover-open")) return;
  // Where a digit needs Shift, its key will do without.
  const row = /^[1-8]$/.exec(key)?.[0] ?? /^Digit([1-8])$/.exec(event.code)?.[1];
  const square = column && row && column + row;
  column = /^[a-h]$/.test(key) ? key : "";

  const run = square ? () => choose(square) : CONTROLS.find(({ keys }) => keys?.includes(key))?.run;
  // Set up and Practice hide the game, so there is nothing to step through.
  if (!run || ((state.draft || state.mode === "practice") && !square && !/^(Escape|[?ilmnorsv])$/.test(key))) return;
  event.preventDefault();
  run();
}

/** What the first click of a double click was on. */
let firstClicked: Element | null = null;

/** A click that closes a dialog or a menu leaves something else under the pointer, which nobody meant to click. */
function dropStrayClick(event: MouseEvent): void {
  const clicked = (event.target as Element).closest("button, label, .square, #graph");
  if (event.detail === 1) firstClicked = clicked;
  if (event.detail <= 1 || clicked === firstClicked) return;
  event.stopPropagation();
  event.preventDefault();
}

function draw(): void {
  const { game, node, draft } = state;
  Object.assign(document.documentElement.dataset, { game: game.kind, mode: draft ? "setup" : state.mode });
  byId("panel").ariaBusy = String(isActing());
  for (const mode of [...MODES, "practice"]) byId(mode).ariaPressed = String(mode === state.mode);
  byId("edit").ariaPressed = String(draft !== undefined);
  const [hasBefore, hasAfter] = [node.parent !== undefined, node.children.length > 0];
  const steps = { start: hasBefore, back: hasBefore, forward: hasAfter, end: hasAfter };
  const others = {
    undo: canUndo(),
    hint: canHint(),
    resign: canResign(),
    mistake: mistakes().some((it) => it !== node),
  };
  for (const [id, works] of Object.entries({ ...steps, ...others })) byId(id).ariaDisabled = String(!works);
}

export function mountControls(): void {
  for (const { button, run } of CONTROLS) if (button) byId(button).onclick = run;
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }
  for (const tool of byId("tools").querySelectorAll("button")) {
    tool.addEventListener("click", () => byId("tools").togglePopover(false), { capture: true });
  }
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", dropStrayClick, { capture: true });
  watch(draw);
}
