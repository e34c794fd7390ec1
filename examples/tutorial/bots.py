"""The steps of docs/tutorial.md, from a random bot to an alpha-beta one.

banmen rate 'native,cmd=python3 examples/tutorial/bots.py alphabeta'
"""

import math
import random
import sys

from othello import PASS, Board, serve, squares


def at_random(board: Board) -> int:
    return random.choice(board.moves())


def greedy(board: Board) -> int:
    return min(board.moves(), key=lambda move: board.after(move).lead())


CORNERS = {squares(corner): squares(near) for corner, near in [("a1", "b2"), ("h1", "g2"), ("a8", "b7"), ("h8", "g7")]}


def corner_value(board: Board) -> int:
    value = 0
    for corner, near in CORNERS.items():
        square, worth = (corner, 12) if corner & (board.mine | board.theirs) else (near, -6)
        value += worth * (bool(square & board.mine) - bool(square & board.theirs))
    return value


def corners(board: Board) -> int:
    return min(board.moves(), key=lambda move: (corner_value(board.after(move)), random.random()))


def evaluate(board: Board) -> int:
    return corner_value(board) + board.legal().bit_count() - board.after(PASS).legal().bit_count()


def mobility(board: Board) -> int:
    return min(board.moves(), key=lambda move: evaluate(board.after(move)))


def minimax_value(board: Board, depth: int) -> float:
    if depth == 0:
        return evaluate(board)
    values = (-minimax_value(board.after(move), depth - 1) for move in board.moves())
    return max(values, default=1000 * board.lead())


def minimax(board: Board) -> int:
    return min(board.moves(), key=lambda move: minimax_value(board.after(move), 2))


def search(board: Board, depth: int, alpha: float, beta: float) -> tuple[float, int]:
    if depth == 0:
        return evaluate(board), PASS
    if not (moves := board.moves()):
        return 1000 * board.lead(), PASS
    if depth > 1:
        moves.sort(key=lambda move: evaluate(board.after(move)))
    best = moves[0]
    for move in moves:
        value = -search(board.after(move), depth - 1, -beta, -alpha)[0]
        if value > alpha:
            alpha, best = value, move
        if alpha >= beta:
            break
    return alpha, best


def alphabeta(board: Board) -> int:
    empties = 64 - (board.mine | board.theirs).bit_count()
    return search(board, 99 if empties <= 8 else 4, -math.inf, math.inf)[1]


STEPS = {"random": at_random} | {step.__name__: step for step in (greedy, corners, mobility, minimax, alphabeta)}

if len(sys.argv) < 2 or sys.argv[1] not in STEPS:
    sys.exit(f"name a step: {', '.join(STEPS)}")
serve(STEPS[sys.argv[1]])
