/** All that the page shows. */

import type { Features, TimeControl } from "./engine/game";
import type { Facts, Line, Opponent, Review } from "./engine/searches";
import type { Mode } from "./library/entry";
import { type Orientation, UPRIGHT } from "./orientation";
import { createNode, type Node, type Outline, type Place, type Result } from "./outline";
import { type GameKind, opposite, type Position } from "./position";
import { type Choices, FIRST_CHOICES } from "./practice/exercise";

/** A position that is being set up by hand. */
export interface Draft extends Position {
  brush: string;
}

export interface Preferences {
  theme: "light" | "dark" | undefined;
  language: string | undefined;
  orientation: Orientation;
  showsStable: boolean;
  /** The last choices for a new game. Each kind has its own opponent. */
  opponents: Record<GameKind, Opponent>;
  clock: TimeControl | undefined;
  isBalanced: boolean;
  practice: Choices;
}

/** Moves that were deleted, as the game's record and the board's place before that. */
export interface Deletion {
  before: string;
  place: Place;
}

export interface State {
  game: Outline;
  /** The node on the board, which is the engine's current one, and what the engine says of it. */
  node: Node;
  facts: Facts | undefined;
  features: Features;
  /** Practice is no way to leave a game, so it is not a `Mode` of the library's. */
  mode: Mode | "practice";
  /** The computer, if this game has been played against it. */
  opponent: Opponent | undefined;
  clock: TimeControl | undefined;
  /** Where the user played this game out, and so won or lost it. */
  finish: Place | undefined;
  draft: Draft | undefined;
  /** Whether play goes on from here by itself, as it should not while stepping through old moves. */
  isLive: boolean;
  hint: string | undefined;
  /** Every legal move of a position, best first. */
  lines: Map<Place, Line[]>;
  reviews: Map<Place, Review>;
  /** The latest last. They can be undone until the game changes in another way. */
  deletions: Deletion[];
  preferences: Preferences;
}

/** A game of one position, to show while the engine loads. */
export function placeholder(kind: GameKind, position: Position): Pick<State, "game" | "node"> {
  const root = createNode(position);
  return { game: { kind, tags: {}, root, end: root, result: "none", nodes: new Map([["", root]]) }, node: root };
}

export const state: State = {
  ...placeholder("othello", { cells: `${"-".repeat(27)}OX------XO${"-".repeat(27)}`, turn: "x" }),
  facts: undefined,
  features: { stable: [], winning: [] },
  mode: "play",
  opponent: undefined,
  clock: undefined,
  finish: undefined,
  draft: undefined,
  isLive: true,
  hint: undefined,
  lines: new Map(),
  reviews: new Map(),
  deletions: [],
  preferences: {
    theme: undefined,
    language: undefined,
    orientation: UPRIGHT,
    showsStable: false,
    clock: undefined,
    isBalanced: false,
    practice: FIRST_CHOICES,
    opponents: {
      othello: { side: "o", strategy: "expert", level: 4 },
      // From this level it is perfect.
      tictactoe: { side: "o", strategy: "expert", level: 10 },
    },
  },
};

/** This game's opponent, or else the usual one. */
export function opponent(): Opponent {
  return state.opponent ?? state.preferences.opponents[state.game.kind];
}

export function isComputersTurn(): boolean {
  return state.mode === "play" && state.node.turn === opponent().side;
}

/** Whether the game against the computer was resigned or lost on time here. From any other forfeit, play may go on. */
export function isForfeited(): boolean {
  const { mode, node, finish } = state;
  return mode === "play" && node.forfeit !== undefined && finish === node.place;
}

export function isOver(): boolean {
  return state.facts?.legal.length === 0 || isForfeited();
}

/** The result at the position on the board. */
export function result(): Result {
  const { node, facts } = state;
  return node.forfeit && isForfeited() ? opposite(node.forfeit.loser) : (facts?.result ?? "none");
}

export function mustPass(): boolean {
  return state.facts?.legal[0] === "pass";
}

export function reviewOf({ place, isGiven }: Node): Review | undefined {
  const review = state.reviews.get(place);
  return review && isGiven ? { ...review, mark: undefined } : review;
}

export function linesHere(): Line[] | undefined {
  return state.lines.get(state.node.place);
}

const views: (() => void)[] = [];
let isStale = false;

/** Calls `draw` now, and in the frame after every change. */
export function watch(draw: () => void): void {
  views.push(draw);
  draw();
}

export function changed(): void {
  if (isStale) return;
  isStale = true;
  requestAnimationFrame(() => {
    isStale = false;
    for (const draw of views) draw();
  });
}
