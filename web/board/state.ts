/** All that the page shows. */

import type { Facts, Line, Opponent, Review } from "./engine/searches";
import type { Mode } from "./library/entry";
import { createNode, type Node, type Outline, type Place } from "./outline";
import type { GameKind, Position } from "./position";

/** A position that is being set up by hand. */
export interface Draft extends Position {
  brush: string;
}

export interface Preferences {
  theme: "light" | "dark" | undefined;
  /** The last opponent chosen for each kind of game. */
  opponents: Record<GameKind, Opponent>;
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
  mode: Mode;
  /** The computer, if this game has been played against it. */
  opponent: Opponent | undefined;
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
  mode: "play",
  opponent: undefined,
  finish: undefined,
  draft: undefined,
  isLive: true,
  hint: undefined,
  lines: new Map(),
  reviews: new Map(),
  deletions: [],
  preferences: {
    theme: undefined,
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

export function isOver(): boolean {
  return state.facts?.legal.length === 0;
}

export function mustPass(): boolean {
  return state.facts?.legal[0] === "pass";
}

export function reviewOf({ place }: Node): Review | undefined {
  return state.reviews.get(place);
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
