"""Labels as NumPy arrays. NumPy is imported only when they are asked for."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from ._results import Label

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Arrays(NamedTuple):
    """N labels, each seen by its side to move. A board is indexed by row and then column, with a1 at [0, 0]."""

    boards: "NDArray[np.int8]"
    """(N, 8, 8): 1 for the mover's discs, -1 for the opponent's and 0 for empty squares."""
    scores: "NDArray[np.float32]"
    """(N,)"""
    legal: "NDArray[np.bool_]"
    """(N, 8, 8): the squares that the mover may play. There is none at a forced pass or after the end."""
    moves: "NDArray[np.int8]"
    """(N,): the best square as 8 * row + column, or -1 if there is none."""
    move_scores: "NDArray[np.float32]"
    """(N, 8, 8): the score of each square that has one, and otherwise NaN. `all=True` scores every legal one."""


def arrays(labels: Iterable[Label]) -> Arrays:
    """Gathers labels of one game into arrays. Tic-tac-toe has 3 in place of 8."""
    import numpy as np

    labels = list(labels)
    size = math.isqrt(len(labels[0].position.cells)) if labels else 8
    if any(len(found.position.cells) != size * size for found in labels):
        raise ValueError("the labels are of different games")
    numbers = {f"{'abcdefgh'[number % size]}{number // size + 1}": number for number in range(size * size)}
    shape = (len(labels), size, size)
    cells = np.frombuffer("".join(found.position.cells for found in labels).encode(), np.uint8).reshape(shape)
    for_x = (cells == ord("X")).astype(np.int8) - (cells == ord("O"))
    signs = np.array([1 if found.position.turn == "x" else -1 for found in labels], np.int8)
    legal = np.zeros((len(labels), size * size), np.bool_)
    move_scores = np.full(legal.shape, np.nan, np.float32)
    for index, found in enumerate(labels):
        legal[index, [numbers[move] for move in found.legal if move in numbers]] = True
        for move, score in (found.moves or {found.move: found.score}).items():
            if move in numbers:
                move_scores[index, numbers[move]] = score
    return Arrays(
        boards=for_x * signs[:, None, None],
        scores=np.array([found.score for found in labels], np.float32),
        legal=legal.reshape(shape),
        moves=np.array([numbers.get(found.move, -1) for found in labels], np.int8),
        move_scores=move_scores.reshape(shape),
    )
