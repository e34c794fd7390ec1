/** Drilling a repertoire: a game's tree, or a named opening and then the book's good lines. */

import type { Question } from "../library/card";
import { type Node, type Outline, type Place, placeAfter, squaresOf } from "../outline";
import { say } from "../phrases";
import type { Side } from "../position";
import { state } from "../state";
import { openingName, sideName } from "../words";
import type { Exercise } from "./exercise";

/** A book move this near the best, in discs, is a good one. */
const BOOK_MARGIN = 2;
/** How far the book is followed after a named opening. */
const BOOK_MOVES = 8;

/** A move that a repertoire has here, and how many of its lines go that way. */
type Branch = [move: string, lines: number];

/** How often the computer has chosen each move. It takes the lines in turn, so that none is left out. */
const visits = new Map<string, number>();

function drill(title: () => string, start: string, side: Side | undefined, branches: () => Branch[]): Exercise {
  const answers = (): string[] => branches().map(([move]) => move);
  return {
    start,
    ...(side && { side }),
    corrects: true,
    task: () => say.coach.openings.task(title(), sideName(state.node.turn)),
    success: (faults) => say.coach.openings.done(faults),
    question() {
      const { game, node } = state;
      return {
        topic: "openings",
        start: `${game.root.cells} ${game.root.turn} moves ${node.place}`,
        answers: answers(),
      };
    },
    async judge(move) {
      const right = answers();
      if (right.includes(move)) return undefined;
      return { text: () => say.coach.openings.left(move, right), better: right[0] ?? "", reasons: [] };
    },
    async reply() {
      const key = (move: string): string => `${title()} ${placeAfter(state.node, move)}`;
      const wear = ([move, lines]: Branch): number => (visits.get(key(move)) ?? 0) / lines;
      const [move = ""] = branches().sort((one, other) => wear(one) - wear(other))[0] ?? [];
      visits.set(key(move), (visits.get(key(move)) ?? 0) + 1);
      return move;
    },
    isComplete: () => branches().length === 0,
  };
}

function lineCount({ children }: Node): number {
  return children.reduce((sum, child) => sum + lineCount(child), 0) || 1;
}

export function treeDrill(title: () => string, { root, nodes }: Outline, side: Side): Exercise {
  const branches = (): Branch[] =>
    (nodes.get(state.node.place)?.children ?? []).map((next) => [next.move, lineCount(next)]);
  return drill(title, `${root.cells} ${root.turn}`, side, branches);
}

/** The first move is given, since all four are the same. */
export function namedDrill(name: string, line: Place, side: Side): Exercise {
  const named = squaresOf(line);
  const branches = (): Branch[] => {
    const [{ number }, book] = [state.node, state.facts?.book ?? []];
    const next = named[number];
    if (next) return [[next, 1]];
    const good = book.filter(({ score }) => Number(book[0]?.score) - Number(score) <= BOOK_MARGIN);
    return number < named.length + BOOK_MOVES ? good.map(({ move }) => [move, 1]) : [];
  };
  return drill(() => openingName(name), `start moves ${named[0]}`, side, branches);
}

/** The one move at which a drill was failed. */
export function missedMove({ start, answers }: Question): Exercise {
  const place = start.split(" moves ")[1];
  const branches = (): Branch[] => (state.node.place === place ? answers.map((move) => [move, 1]) : []);
  return drill(() => say.coach.openings.missed, start, undefined, branches);
}
