/**
 * Practice mode. Each exercise is a game of its own that is never saved, while the game that was on the board waits.
 * All but `thinkInPractice` run through `act`.
 */

import { aside, commit, currentEntry, openBlank, setAside } from "../current";
import { namedOpenings } from "../engine/coach";
import { loadRecord, play, readSnapshot } from "../engine/game";
import { answered, type Card, idOf } from "../library/card";
import { allCards, allEntries, updateCard } from "../library/database";
import type { Entry } from "../library/entry";
import { notify, speak } from "../messages";
import { say } from "../phrases";
import type { Side } from "../position";
import { act } from "../scheduler";
import { changed, mustPass, state } from "../state";
import { readPuzzle, savePreferences, savePuzzle } from "../tab";
import { sideName, titleOf } from "../words";
import { endgame, newEndgame } from "./endgames";
import { type Choices, type Exercise, type Fault, firstDue } from "./exercise";
import { allMistakes, type Mistake, mistake, nextMistake } from "./mistakes";
import { missedMove, namedDrill, treeDrill } from "./openings";

/** In milliseconds. */
const REPLY_PAUSE = 500;

export interface Attempt {
  exercise: Exercise;
  side: Side;
  /** What was wrong with the last move. */
  fault: Fault | undefined;
  faults: number;
  isFinished: boolean;
}

export const practice = {
  attempt: undefined as Attempt | undefined,
  isPreparing: false,
  cards: new Map<string, Card>(),
  mistakes: [] as Mistake[],
  /** The library's games that can be a repertoire, and the named openings. */
  repertoires: [] as Entry[],
  openings: new Map<string, string>(),
};

let putBack: (() => Promise<void>) | undefined;

export function choices(): Choices {
  return state.preferences.practice;
}

/** The mistakes of the chosen player, under any reason. */
export function playersMistakes(): Mistake[] {
  return practice.mistakes.filter(({ player }) => player === choices().player);
}

/** Reads the library, which another tab may have changed, and mends any choice that it no longer offers. */
async function takeStock(): Promise<void> {
  const [entries, cards, openings] = await Promise.all([allEntries(), allCards(), namedOpenings()]);
  const repertoires = entries.filter(({ summary }) => summary.kind === "othello" && summary.mainLine !== "");
  const mistakes = allMistakes(entries);
  Object.assign(practice, { cards: new Map(cards.map((card) => [card.id, card])), mistakes, repertoires, openings });

  const chosen = choices();
  if (playersMistakes().length === 0) chosen.player = mistakes[0]?.player ?? "";
  if (!playersMistakes().some(({ reason }) => reason === chosen.reason)) chosen.reason = "";
  if (!openings.has(chosen.repertoire) && !repertoires.some(({ id }) => id === chosen.repertoire)) {
    chosen.repertoire = "Tiger";
  }
}

async function openingDrill({ repertoire, side }: Choices): Promise<Exercise> {
  const entry = practice.repertoires.find(({ id }) => id === repertoire);
  if (!entry) return namedDrill(repertoire, practice.openings.get(repertoire) ?? "", side as Side);
  const { outline } = await aside(() => loadRecord(entry.record).then(readSnapshot));
  return treeDrill(() => titleOf(entry), outline, side as Side);
}

async function pickExercise(takesDue: boolean): Promise<Exercise | undefined> {
  const { topic, empties, reason } = choices();
  const due = firstDue([...practice.cards.values()].filter((card) => takesDue && card.topic === topic));
  if (topic === "endgames") return due ? endgame(due.start) : newEndgame(Number(empties));
  if (topic === "openings") return due ? missedMove(due) : openingDrill(choices());
  const wanted = playersMistakes().filter((mistake) => reason === "" || mistake.reason === reason);
  const next = nextMistake(wanted, practice.cards);
  return next && mistake(next);
}

/** An endgame is random and can take long, so it alone is kept through a reload or a visit to another mode. */
function keepPuzzle(): void {
  const { attempt } = practice;
  const isOpen = attempt && !attempt.isFinished && choices().topic === "endgames";
  savePuzzle(isOpen ? { start: attempt.exercise.start, moves: state.node.place } : undefined);
}

async function begin(exercise: Exercise | undefined): Promise<void> {
  await openBlank("othello", { mode: "study" }, exercise?.start);
  state.mode = "practice";
  const side = exercise?.side ?? state.node.turn;
  practice.attempt = exercise && { exercise, side, fault: undefined, faults: 0, isFinished: false };
  keepPuzzle();
  speak(exercise?.task() ?? say.coach.mistakes.none);
}

/** What is due comes first, unless the user has just asked for something else. */
export async function nextExercise(takesDue = true): Promise<void> {
  practice.isPreparing = true;
  changed();
  try {
    await takeStock();
    await begin(await pickExercise(takesDue));
  } finally {
    practice.isPreparing = false;
  }
}

export function tryAgain(): Promise<void> {
  return begin(practice.attempt?.exercise);
}

export async function choose(change: Partial<Choices>): Promise<void> {
  Object.assign(choices(), change);
  savePreferences();
  await nextExercise("topic" in change);
}

export async function enterPractice(): Promise<void> {
  if (state.mode === "practice") return;
  // Whoever comes from a game with variations probably wants to drill those.
  const entry = currentEntry();
  if (entry?.summary.variations && !entry.view.opponent) choices().repertoire = entry.id;
  putBack = await setAside();
  const puzzle = choices().topic === "endgames" && readPuzzle();
  if (!puzzle) return nextExercise();
  await takeStock();
  await begin(endgame(puzzle.start));
  if (puzzle.moves) await advance(puzzle.moves);
}

/** Puts back the game that was on the board. */
export async function leavePractice(): Promise<void> {
  if (state.mode === "practice") await putBack?.();
}

/** Makes the exercise a game of the user's own, to be reviewed. */
export function studyExercise(): void {
  const entry = currentEntry();
  if (entry) entry.isKept = true;
  state.mode = "study";
  savePuzzle(undefined);
}

async function remember({ exercise }: Attempt, isRight: boolean): Promise<void> {
  const question = exercise.question();
  // Only a missed move of a drill is worth a card.
  if (isRight && exercise.corrects && !practice.cards.has(idOf(question))) return;
  await updateCard(idOf(question), (old) => answered(old, question, isRight)).then(
    (card) => practice.cards.set(card.id, card),
    () => notify(say.coach.notSaved, "error"),
  );
}

async function finish(attempt: Attempt): Promise<void> {
  attempt.isFinished = true;
  keepPuzzle();
  if (!attempt.exercise.corrects) await remember(attempt, attempt.faults === 0);
  speak(verdict(attempt));
}

async function advance(move: string): Promise<void> {
  await play(move, "main");
  await commit();
  keepPuzzle();
}

export function awaitsAnswer(): boolean {
  const { attempt } = practice;
  return attempt?.side === state.node.turn && !attempt.isFinished && !attempt.exercise.isComplete() && !mustPass();
}

export async function answer(move: string): Promise<void> {
  const [{ attempt }, legal] = [practice, state.facts?.legal ?? []];
  if (!attempt || !awaitsAnswer()) return;
  if (!legal.includes(move)) return notify(say.status.illegal(sideName(attempt.side), move, legal));
  const { exercise, fault: earlier } = attempt;
  const fault = await exercise.judge(move);
  if (exercise.corrects && !earlier) await remember(attempt, !fault);
  Object.assign(attempt, { fault, faults: attempt.faults + Number(fault !== undefined && !earlier) });
  if (!fault || !exercise.corrects) await advance(move);
  if (!fault) return;
  state.hint = fault.better;
  if (exercise.corrects) speak(fault.text());
  else await finish(attempt);
}

/** How the attempt stands. */
export function verdict({ exercise, fault, faults, isFinished }: Attempt): string {
  if (fault) return fault.text();
  return isFinished ? exercise.success(faults) : exercise.task();
}

/** Replies, passes, and notices the end. */
export async function thinkInPractice(signal: AbortSignal): Promise<void> {
  const { attempt } = practice;
  if (!attempt || attempt.isFinished || awaitsAnswer()) return;
  if (attempt.exercise.isComplete()) return act(() => finish(attempt));
  await new Promise((resolve) => setTimeout(resolve, REPLY_PAUSE));
  signal.throwIfAborted();
  const move = mustPass() ? "pass" : await attempt.exercise.reply?.();
  if (move && !signal.aborted) act(() => advance(move));
}
