// A whole Othello engine with its own rules. It looks three plies ahead for corners and for moves.
//
//     banmen check 'native,cmd=node examples/bot.js'
//     banmen rate 'native,cmd=node examples/bot.js'

"use strict";

const readline = require("node:readline");

const START = { cells: `${"-".repeat(27)}OX------XO${"-".repeat(27)}`, turn: "X" };
const SQUARES = [...Array(64).keys()];
const NAMES = SQUARES.map((square) => "abcdefgh"[square % 8] + (1 + (square >> 3)));
const CORNERS = [0, 7, 56, 63];
const DEPTH = 3;

/** For each square, the eight lines from it to the edge. */
const RAYS = SQUARES.map((square) =>
  [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]].map(([right, down]) => {
    const ray = [];
    let [column, row] = [(square % 8) + right, (square >> 3) + down];
    for (; column >= 0 && column < 8 && row >= 0 && row < 8; column += right, row += down) ray.push(8 * row + column);
    return ray;
  }),
);

const other = (turn) => (turn === "X" ? "O" : "X");
const passed = ({ cells, turn }) => ({ cells, turn: other(turn) });
const count = ({ cells }, side) => cells.split(side).length - 1;

/** How many of the opponent's discs at the start of the ray are closed off by one of the mover's. */
function enclosed({ cells, turn }, ray) {
  let length = 0;
  while (length < ray.length && cells[ray[length]] === other(turn)) length++;
  return length < ray.length && cells[ray[length]] === turn ? length : 0;
}

function legalSquares(position) {
  const flipsSome = (square) => RAYS[square].some((ray) => enclosed(position, ray));
  return SQUARES.filter((square) => position.cells[square] === "-" && flipsSome(square));
}

/** The names of the legal moves: "pass" if that is forced, and none after the end. */
function legalMoves(position) {
  const squares = legalSquares(position);
  if (squares.length > 0) return squares.map((square) => NAMES[square]);
  return legalSquares(passed(position)).length > 0 ? ["pass"] : [];
}

function after(position, move) {
  if (move === "pass") return passed(position);
  const [square, cells] = [NAMES.indexOf(move), [...position.cells]];
  const flipped = RAYS[square].flatMap((ray) => ray.slice(0, enclosed(position, ray)));
  for (const changed of [square, ...flipped]) cells[changed] = position.turn;
  return { cells: cells.join(""), turn: other(position.turn) };
}

function evaluate(position) {
  const merit = (side) => legalSquares(side).length + 10 * CORNERS.filter((at) => side.cells[at] === side.turn).length;
  return merit(position) - merit(passed(position));
}

/** Alpha-beta search. It gives the value for the side to move, and the move that has it. */
function search(position, depth, alpha, beta) {
  if (depth === 0) return [evaluate(position)];
  const moves = legalMoves(position);
  if (moves.length === 0) return [1000 * (count(position, position.turn) - count(position, other(position.turn)))];
  let best = moves[0];
  for (const move of moves) {
    const value = -search(after(position, move), depth - 1, -beta, -alpha)[0];
    if (value > alpha) [alpha, best] = [value, move];
    if (alpha >= beta) break;
  }
  return [alpha, best];
}

function status(position) {
  const [x, o] = [count(position, "X"), count(position, "O")];
  const result = legalMoves(position).length > 0 ? "none" : x === o ? "draw" : x > o ? "x" : "o";
  return `game othello cells ${position.cells} turn ${position.turn.toLowerCase()} result ${result} x ${x} o ${o}`;
}

let current = START;

/** Plays all of the moves or none. */
function play(position, moves) {
  for (const move of moves) {
    if (!legalMoves(position).includes(move)) return `error illegal-move ${move} is not legal`;
    position = after(position, move);
  }
  current = position;
  return "ok";
}

function answer([command, ...words]) {
  switch (command) {
    case "new":
      return (words[0] ?? "othello") === "othello" ? play(START, []) : "error unsupported I play only othello";
    case "position":
      if (words[0] === "start") return play(START, words.slice(2));
      if (!/^[xo-]{64} [xo]$/.test(words.slice(0, 2).join(" "))) return "error bad-position give 64 cells, and x or o";
      return play({ cells: words[0].toUpperCase(), turn: words[1].toUpperCase() }, words.slice(3));
    case "move":
      return play(current, words);
    case "legal":
      return ["ok", ...legalMoves(current)].join(" ");
    case "status":
      return `ok ${status(current)}`;
    case "go": {
      const [, move] = search(current, DEPTH, -Infinity, Infinity);
      if (move === undefined) return "error game-over the game has ended";
      play(current, [move]);
      return `bestmove ${move}`;
    }
    default:
      return `error unknown-command ${command}`;
  }
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const words = line.trim().toLowerCase().split(/\s+/);
  if (words[0] === "quit") process.exit();
  if (!/^(#.*|stop|)$/.test(words[0])) console.log(answer(words));
});
