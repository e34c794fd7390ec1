/** Choosing a game and an opponent. */

import { playFromHere } from "../actions";
import { byId, h } from "../dom";
import { rules } from "../engine/game";
import type { Opponent } from "../engine/searches";
import { say } from "../phrases";
import { type GameKind, opposite, type Side } from "../position";
import { newGame } from "../replace";
import { act } from "../scheduler";
import { isOver, opponent, state } from "../state";
import { savePreferences } from "../tab";
import { sideName } from "../words";

const dialog = byId<HTMLDialogElement>("new-dialog");
const form = byId<HTMLFormElement>("new-form");

function field(name: "game" | "side" | "strategy" | "level"): HTMLInputElement {
  return form.elements.namedItem(name) as HTMLInputElement;
}

function chosenKind(): GameKind {
  return field("game").value as GameKind;
}

function showChoices(): void {
  const kind = chosenKind();
  byId("level-name").textContent = say.newGame.strength[kind](Number(field("level").value));
  byId("level-field").hidden = field("strategy").value !== "expert";
  byId("play-on").hidden = kind !== state.game.kind || (isOver() && !state.draft);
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

export async function askForNewGame(): Promise<void> {
  field("game").value = state.game.kind;
  field("side").value = opposite(opponent().side);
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
    savePreferences();
    act(() => (submitter?.id === "play-on" ? playFromHere(chosen) : newGame(kind, chosen)));
  };
}
