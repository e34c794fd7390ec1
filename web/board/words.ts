/** Picks the phrases that describe the game on the board. */

import type { Mark, Opponent } from "./engine/searches";
import type { Entry } from "./library/entry";
import { squaresOf, type Tags } from "./outline";
import { say } from "./phrases";
import { count, flipped, type GameKind, opposite, type Side } from "./position";
import { isForfeited, mustPass, opponent, reviewOf, state } from "./state";

export const MARK_SYMBOLS: Record<Mark, string> = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export function sideName(side: Side, kind: GameKind = state.game.kind): string {
  return say.sides[kind][side];
}

export function opponentName({ strategy, level }: Opponent): string {
  return strategy === "expert" ? say.players.level(level) : say.players.strategy(strategy);
}

export function playerName(side: Side): string {
  if (state.mode !== "play") return state.game.tags[side === "x" ? "black" : "white"] ?? sideName(side);
  return side === opponent().side ? opponentName(opponent()) : say.players.you;
}

export function openingName(english: string): string {
  return say.openings[english] ?? english;
}

export function pairing({ black, white, name }: Tags): string | undefined {
  return black || white ? say.players.pairing(black ?? "?", white ?? "?") : name;
}

/** The user's name for a game, or else who played it, or else how it began. */
export function titleOf({ name, summary, view: { opponent }, isOpened }: Entry): string {
  const players = opponent && !isOpened && [say.players.you, opponentName(opponent)];
  if (players && opponent.side === "x") players.reverse();
  const against = players ? pairing({ black: players[0], white: players[1] }) : undefined;
  const moves = squaresOf(summary.mainLine).slice(0, 8).join(" ");
  return name || pairing(summary.tags) || against || moves || say.library.position;
}

/** A score with at most one decimal, and a real minus sign. */
export function shortScore(score: string | number): string {
  const size = Math.abs(Number(score)).toFixed(String(score).includes(".") ? 1 : 0);
  return Number(size) === 0 ? size : (Number(score) < 0 ? "−" : "+") + size;
}

/** A time on a clock, which shows 0:00 only when it has run out. */
export function clockFace(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Whose turn it is on the board, or the result. */
export function standing(): string {
  const { node, facts, game } = state;
  const result = facts?.result ?? "none";
  if (node.forfeit && (state.mode === "study" || isForfeited()))
    return say.status[node.forfeit.reason](sideName(node.forfeit.loser));
  if (mustPass()) return say.status.mustPass(sideName(node.turn));
  if (result === "none") return say.status.toMove(sideName(node.turn));
  const winner = result === "draw" ? "x" : result;
  const counts = game.kind === "othello" ? `${count(node, winner)}–${count(node, opposite(winner))}` : "";
  return result === "draw" ? say.status.draw(counts) : say.status.wins(sideName(result), counts);
}

/** The last move, and how things stand after it. */
export function narration(): string {
  const { node, game, mode } = state;
  const { parent, move } = node;
  if (!parent) return say.speech.start(standing());
  const mover = sideName(parent.turn);
  if (move === "pass") return say.speech.pass(mover, standing());
  const mark = mode === "study" ? reviewOf(node)?.mark : undefined;
  const discs = say.speech.discs(flipped(parent, node).length, count(node, "x"), count(node, "o"));
  return say.speech.move(mover, move, game.kind === "othello" ? discs : "", mark ? say.marks[mark] : "", standing());
}
