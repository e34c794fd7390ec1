"""The rules of Othello and the native protocol, for the bots of docs/tutorial.md. It needs no package.

A set of squares is an integer with a bit for each: bit 0 is a1, bit 7 is h1 and bit 63 is h8.
"""

import random
import sys
from collections.abc import Callable
from typing import NamedTuple

NAMES = {1 << bit: "abcdefgh"[bit % 8] + str(bit // 8 + 1) for bit in range(64)}
PASS = 0
EVERY_SQUARE = (1 << 64) - 1
# A line that runs sideways cannot have a disc of columns a or h in its middle. That keeps it from wrapping round.
INNER_COLUMNS = 0x7E7E7E7E7E7E7E7E
LINES = ((1, INNER_COLUMNS), (7, INNER_COLUMNS), (8, EVERY_SQUARE), (9, INNER_COLUMNS))


class Board(NamedTuple):
    """The discs of the side to move, and of its opponent."""

    mine: int
    theirs: int

    def legal(self) -> int:
        """The squares that the mover may play."""
        found = 0
        for step, middle in LINES:
            theirs = self.theirs & middle
            up, down = self.mine << step & theirs, self.mine >> step & theirs
            while up or down:
                found |= up << step | down >> step
                up, down = up << step & theirs, down >> step & theirs
        return found & EVERY_SQUARE & ~(self.mine | self.theirs)

    def moves(self) -> list[int]:
        """Each legal square, or a pass if that is forced, or nothing after the end."""
        legal, moves = self.legal(), []
        while legal:
            moves.append(legal & -legal)
            legal &= legal - 1
        return moves or ([PASS] if self.after(PASS).legal() else [])

    def after(self, move: int) -> "Board":
        """The board that the opponent then sees."""
        flipped = 0
        for step, middle in LINES:
            for shift in (int.__lshift__, int.__rshift__):
                line, square = 0, shift(move, step)
                while square & self.theirs & middle:
                    line, square = line | square, shift(square, step)
                if square & self.mine:
                    flipped |= line
        return Board(self.theirs ^ flipped, self.mine | flipped | move)

    def lead(self) -> int:
        """How many more discs the mover has."""
        return self.mine.bit_count() - self.theirs.bit_count()


def squares(names: str) -> int:
    """The set of some squares, such as "a1 h8"."""
    return sum(square for square, name in NAMES.items() if name in names.split())


START = Board(squares("e4 d5"), squares("d4 e5"))


def serve(choose: Callable[[Board], int]) -> None:
    """Answers commands until the input ends."""
    board, turn = START, "x"
    for line in sys.stdin:
        reply, played = "ok", None
        match line.lower().split():
            case ["quit"]:
                return
            case [] | ["stop"]:
                continue
            case ["new"] | ["new", "othello"]:
                board, turn = START, "x"
            case ["set", "seed", seed]:
                random.seed(seed)
            case ["position", cells, "x" | "o" as turn]:
                x, o = (sum(1 << bit for bit, cell in enumerate(cells) if cell == side) for side in "xo")
                board = Board(x, o) if turn == "x" else Board(o, x)
            case ["move", name]:
                played = next((move for move in board.moves() if _name(move) == name), None)
                reply = "error illegal-move" if played is None else "ok"
            case ["go", *_]:
                played = choose(board) if board.moves() else None
                reply = "error game-over" if played is None else f"bestmove {_name(played)}"
            case ["legal"]:
                reply = " ".join(["ok", *map(_name, board.moves())])
            case ["status"]:
                reply = _status(board, turn)
            case _:
                reply = "error unknown-command"
        if played is not None:
            board, turn = board.after(played), "o" if turn == "x" else "x"
        print(reply, flush=True)


def _name(move: int) -> str:
    return NAMES.get(move, "pass")


def _status(board: Board, turn: str) -> str:
    x, o = board if turn == "x" else reversed(board)
    cells = "".join("X" if x & square else "O" if o & square else "-" for square in NAMES)
    lead = x.bit_count() - o.bit_count()
    result = "none" if board.moves() else "x" if lead > 0 else "o" if lead < 0 else "draw"
    return f"ok game othello cells {cells} turn {turn} result {result} x {x.bit_count()} o {o.bit_count()}"
