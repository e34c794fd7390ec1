/** Practice mode's panel: what to practise, the task, and how it is going. */

import { byId, type Child, h, patch, singleClick } from "../dom";
import { type Card, isDue, isLearned, TOPICS, type Topic } from "../library/card";
import { say } from "../phrases";
import type { Choices } from "../practice/exercise";
import {
  awaitsAnswer,
  choices,
  choose,
  nextExercise,
  playersMistakes,
  practice,
  studyExercise,
  tryAgain,
  verdict,
} from "../practice/session";
import { act } from "../scheduler";
import { state, watch } from "../state";
import { openingName, sideName, titleOf } from "../words";

const EMPTIES = Array.from({ length: 15 }, (_, index) => index + 6);

function cardsOf(wanted: Topic): Card[] {
  const starts = new Set(playersMistakes().map(({ start }) => start));
  const cards = [...practice.cards.values()].filter(({ topic }) => topic === wanted);
  return wanted === "mistakes" ? cards.filter(({ start }) => starts.has(start)) : cards;
}

function topicButton(topic: Topic): HTMLElement {
  const due = cardsOf(topic).filter(isDue).length;
  return h(
    "button",
    { type: "button", "aria-pressed": String(topic === choices().topic), onclick: () => act(() => choose({ topic })) },
    say.coach[topic].title,
    due > 0 && h("span.due", { title: say.coach.due(due) }, String(due)),
  );
}

function select(name: keyof Choices, label: string, ...options: Child[]): HTMLElement {
  return h("select", { name, "aria-label": label }, options);
}

function option(value: string, text: string): HTMLElement {
  return h("option", { value }, text);
}

/** The different values, each with its count, the commonest first. */
function tally(values: string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((one, other) => other[1] - one[1]);
}

const SELECTS: Record<Topic, () => Child[]> = {
  endgames: () => [
    select(
      "empties",
      say.coach.endgames.length,
      EMPTIES.map((empties) => option(String(empties), say.coach.endgames.empties(empties))),
    ),
  ],
  mistakes() {
    const [own, players] = [playersMistakes(), tally(practice.mistakes.map(({ player }) => player))];
    const reasons = tally(own.map(({ reason }) => reason));
    return [
      select(
        "reason",
        say.coach.mistakes.reason,
        option("", `${say.coach.mistakes.all} (${own.length})`),
        reasons.map(([code, count]) => option(code, `${say.coach.causes[code] ?? code} (${count})`)),
      ),
      players.some(([name]) => name !== "") &&
        select(
          "player",
          say.coach.player,
          players.map(([name]) => option(name, name || say.players.you)),
        ),
    ];
  },
  openings: () => [
    select(
      "repertoire",
      say.coach.openings.repertoire,
      h(
        "optgroup",
        { label: say.page.library },
        practice.repertoires.map((entry) => option(entry.id, titleOf(entry))),
      ),
      h(
        "optgroup",
        { label: say.coach.openings.named },
        [...practice.openings.keys()].sort().map((name) => option(name, openingName(name))),
      ),
    ),
    select("side", say.page.youPlay, option("x", sideName("x")), option("o", sideName("o"))),
  ],
};

function task(): Child {
  const { attempt, isPreparing } = practice;
  if (isPreparing) return h("span.thinking", {}, say.coach.preparing);
  if (!attempt) return h("span", {}, say.coach.mistakes.none);
  const outcome = attempt.fault ? "wrong" : attempt.isFinished && "right";
  const isWaiting = !attempt.isFinished && !awaitsAnswer();
  return h("span", { "data-outcome": outcome, "aria-busy": isWaiting }, verdict(attempt));
}

function draw(): void {
  if (state.mode !== "practice") return;
  const { topic } = choices();
  const cards = cardsOf(topic);
  const learned = cards.filter(isLearned).length;
  patch(
    byId("practice-choices"),
    h("div.segments", {}, TOPICS.map(topicButton)),
    h("div.row", {}, SELECTS[topic]()),
    h("p", {}, say.coach.progress(learned, cards.length - learned, cards.filter(isDue).length)),
  );
  // While an action is on its way, a select is ahead of the choices.
  for (const select of byId("panel").ariaBusy === "true" ? [] : byId("practice-choices").querySelectorAll("select")) {
    select.value = choices()[select.name as keyof Choices];
  }
  patch(byId("task"), task());
  for (const id of ["again", "study-exercise", "next"]) byId(id).ariaDisabled = String(!practice.attempt);
}

export function mountPractice(): void {
  byId("practice-choices").onchange = ({ target }) => {
    const { name, value } = target as HTMLSelectElement;
    act(() => choose({ [name]: value }));
  };
  const button = (id: string, run: () => unknown): void => {
    byId(id).onclick = singleClick(() => act(() => state.mode === "practice" && practice.attempt && run()));
  };
  button("again", tryAgain);
  button("study-exercise", studyExercise);
  button("next", nextExercise);
  watch(draw);
}
