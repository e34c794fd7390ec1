/** Choosing a game and an opponent. */

import { playFromHere } from "../actions";
import { byId, h } from "../dom";
import { rules, type TimeControl } from "../engine/game";
import type { Opponent } from "../engine/searches";
import { say } from "../phrases";
import { type GameKind, opposite, type Side } from "../position";
import { newGame, newGameFromHere } from "../replace";
import { act } from "../scheduler";
import { opponent, state } from "../state";
import { savePreferences } from "../tab";
import { describeLevel } from "../view/levels";
import { sideName } from "../words";

/** In minutes, and seconds for each move. */
const CLOCKS = [
  [1, 0],
  [3, 0],
  [3, 2],
  [5, 0],
  [10, 0],
  [20, 0],
  [30, 0],
] as const;

const dialog = byId<HTMLDialogElement>("new-dialog");
const form = byId<HTMLFormElement>("new-form");

function field(name: "game" | "side" | "strategy" | "level" | "clock" | "balanced"): HTMLInputElement {
  return form.elements.namedItem(name) as HTMLInputElement;
}

function chosenKind(): GameKind {
  return field("game").value as GameKind;
}

function showChoices(): void {
  const kind = chosenKind();
  byId("level-name").textContent = say.newGame.strength[kind](Number(field("level").value));
  byId("level-note").textContent = kind === "othello" ? describeLevel(Number(field("level").value)) : "";
  byId("level-field").hidden = field("strategy").value !== "expert";
  byId("play-on").hidden = kind !== state.game.kind || (state.facts?.legal.length === 0 && !state.draft);
  byId("balanced-field").hidden = kind !== "othello";
  byId("first").textContent = sideName("x", kind);
  byId("second").textContent = sideName("o", kind);
}

/** Each kind of game has its own strategies, and its own last choice of one and of a level. */
async function offerOpponents(): Promise<void> {
  const { strategy, level } = state.preferences.opponents[chosenKind()];
  field("level").value = String(level);
  showChoices();
  const { strategies } = (await rules)[chosenKind()];
  field("strategy").replaceChildren(
    ...strategies.map((name) => h("option", { value: name }, say.players.strategy(name))),
  );
  field("strategy").value = strategies.includes(strategy) ? strategy : "expert";
  showChoices();
}

function offerClocks(): void {
  const option = (label: string, clock: TimeControl | undefined): HTMLElement =>
    h("option", { value: JSON.stringify(clock ?? null) }, label);
  const timed = CLOCKS.map(([minutes, seconds]) =>
    option(say.newGame.clock(minutes, seconds), { time: minutes * 60_000, increment: seconds * 1000 }),
  );
  field("clock").replaceChildren(option(say.newGame.noClock, undefined), ...timed);
  field("clock").value = JSON.stringify(state.preferences.clock ?? null);
}

export async function askForNewGame(): Promise<void> {
  field("game").value = state.game.kind;
  field("side").value = opposite(opponent().side);
  field("balanced").checked = state.preferences.isBalanced;
  offerClocks();
  dialog.showModal();
  await offerOpponents();
}

export function mountNewGame(): void {
  form.oninput = ({ target }) => ((target as HTMLInputElement).name === "game" ? offerOpponents() : showChoices());
  form.onsubmit = ({ submitter }) => {
    const kind = chosenKind();
    const chosen: Opponent = {
      side: opposite(field("side").value as Side),
      strategy: field("strategy").value,
      level: Number(field("level").value),
    };
    state.preferences.opponents[kind] = chosen;
    const clock: TimeControl | undefined = JSON.parse(field("clock").value || "null") ?? undefined;
    const isBalanced = field("balanced").checked;
    Object.assign(state.preferences, { clock, isBalanced });
    savePreferences();
    const terms = { mode: "play", opponent: chosen, clock } as const;
    if (submitter?.id === "play-on") act(() => (clock ? newGameFromHere(terms) : playFromHere(chosen)));
    else act(() => newGame(kind, terms, isBalanced && kind === "othello" ? "balanced" : "start"));
  };
}
