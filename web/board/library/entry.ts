/** What the library holds of one game. */

import type { Snapshot, TimeControl } from "../engine/game";
import type { Opponent, Review } from "../engine/searches";
import { type Outline, type Place, startsVariation, type Tags } from "../outline";
import { count, type GameKind } from "../position";

export const MODES = ["play", "study"] as const;
export type Mode = (typeof MODES)[number];

/** How a game was left. None of this is part of its record. */
export interface View {
  place: Place;
  mode: Mode;
  /** The computer, if the game has been played against it. */
  opponent?: Opponent | undefined;
  /** The time control, if that game is on a clock. */
  clock?: TimeControl | undefined;
  /** Where the user played the game out, and so won or lost it. */
  finish?: Place | undefined;
}

/** What the list shows and searches, so that it need not ask the engine. */
export interface Summary {
  kind: GameKind;
  tags: Tags;
  mainLine: Place;
  counts: [number, number];
  variations: number;
  comments: string;
}

export interface Entry {
  id: string;
  /** The user's own name for the game, or empty. */
  name: string;
  /** In milliseconds since 1970. */
  created: number;
  updated: number;
  /** The whole game tree as SGF, written by the engine. */
  record: string;
  /** Whether it came from elsewhere, and was not begun on this board. */
  isOpened: boolean;
  /** Whether somebody has played, changed or named it. Only a game that was merely looked at is ever dropped. */
  isKept: boolean;
  summary: Summary;
  view: View;
  /** The review of the main line, so that it need not be made again. */
  reviews: [Place, Review][];
}

/** `crypto.randomUUID` is missing on a page that came over plain HTTP. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");
}

export function isSoundView({ place, mode, opponent, clock }: View): boolean {
  const isSoundOpponent =
    !opponent || (/^[xo]$/.test(opponent.side) && /^\w+$/.test(opponent.strategy) && Number.isInteger(opponent.level));
  const isSoundClock = !clock || [clock.time, clock.increment].every((time) => Number.isInteger(time) && time >= 0);
  return typeof place === "string" && MODES.includes(mode) && isSoundOpponent && isSoundClock;
}

export function summarise({ kind, tags, end, nodes }: Outline): Summary {
  return {
    kind,
    tags,
    mainLine: end.place,
    counts: [count(end, "x"), count(end, "o")],
    variations: [...nodes.values()].filter(startsVariation).length,
    comments: [...nodes.values()].flatMap(({ comment }) => comment || []).join("\n"),
  };
}

/** Unless `details` say otherwise, it is a game that was opened for study at the engine's current node. */
export function newEntry({ outline, record, at }: Snapshot, details: Partial<Entry> = {}): Entry {
  return {
    id: newId(),
    name: "",
    created: Date.now(),
    updated: Date.now(),
    record,
    isOpened: true,
    isKept: false,
    summary: summarise(outline),
    view: { place: at.place, mode: "study" },
    reviews: [],
    ...details,
  };
}
