/** What the library holds of one exercise, and when that exercise comes back. */

export const TOPICS = ["endgames", "mistakes", "openings"] as const;
export type Topic = (typeof TOPICS)[number];

const DAY = 24 * 60 * 60_000;
/** The wait after a failure, and then after each success in a row. One more success, and it is learned. */
const INTERVALS = [10 * 60_000, DAY, 3 * DAY, 7 * DAY, 16 * DAY, 35 * DAY];

/** A position that has been set. */
export interface Question {
  topic: Topic;
  /** What follows the word `position`. With the topic it tells one question from another. */
  start: string;
  /** The right moves, where the engine is not the judge. */
  answers: string[];
}

export interface Card extends Question {
  id: string;
  /** When it was last answered, in milliseconds since 1970. */
  seen: number;
  /** The successes since it was last failed. A card that has never been failed starts as learned. */
  streak: number;
}

export function idOf({ topic, start }: Pick<Question, "topic" | "start">): string {
  return `${topic} ${start}`;
}

/** When a card comes back, which for a learned one is never. */
export function dueTime({ seen, streak }: Card): number {
  return seen + (INTERVALS[streak] ?? Number.POSITIVE_INFINITY);
}

export function isDue(card: Card): boolean {
  return dueTime(card) <= Date.now();
}

export function isLearned({ streak }: Card): boolean {
  return streak >= INTERVALS.length;
}

/** The card after an answer. A success before its time, as on a second try, proves nothing. */
export function answered(old: Card | undefined, { topic, start, answers }: Question, isRight: boolean): Card {
  if (old && isRight && !isDue(old) && !isLearned(old)) return old;
  const streak = isRight ? Math.min((old?.streak ?? INTERVALS.length) + 1, INTERVALS.length) : 0;
  return { id: idOf({ topic, start }), topic, start, answers, seen: Date.now(), streak };
}

export function isSoundCard({ id, topic, start, answers, seen, streak }: Card): boolean {
  const hasMoves = Array.isArray(answers) && answers.every((move) => typeof move === "string");
  const hasNumbers = Number.isFinite(seen) && Number.isInteger(streak) && streak >= 0;
  return TOPICS.includes(topic) && typeof start === "string" && id === idOf({ topic, start }) && hasMoves && hasNumbers;
}
