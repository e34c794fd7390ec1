"""The answers of the commands that teach and explore, as values."""

from dataclasses import dataclass
from typing import Self, cast

from ._games import Game
from ._results import Fields, Kind, Position, Side


@dataclass(frozen=True)
class Reason:
    """One way in which a move is worse than the best: a code such as "corner", its squares, and a sentence."""

    code: str
    squares: tuple[str, ...]
    text: str

    @classmethod
    def _parse(cls, line: str) -> Self:
        pairs, _, text = line.partition(" text ")
        fields = Fields(f"_ {pairs}")
        return cls(fields["reason"], tuple(fields["squares"].split(",")), text)


@dataclass(frozen=True)
class Explanation:
    """What a move loses beside the best, why, and the line expected after each. The best move has no reasons."""

    move: str
    best: str
    loss: float
    kind: Kind
    reasons: tuple[Reason, ...]
    refutation: tuple[str, ...]
    better: tuple[str, ...]

    @classmethod
    def _parse(cls, reply: list[str]) -> Self:
        fields, lines = Fields(reply[-1]), {line.split()[0]: tuple(line.split()[1:]) for line in reply}
        reasons = tuple(Reason._parse(line) for line in reply if line.startswith("reason "))
        verdict = fields["move"], fields["best"], float(fields["loss"]), cast(Kind, fields["kind"])
        return cls(*verdict, reasons, lines.get("refutation", ()), lines.get("better", ()))


@dataclass(frozen=True)
class Puzzle:
    """A won endgame, and the proven score of each of its moves, best first."""

    position: Position
    moves: dict[str, int]

    @classmethod
    def _parse(cls, answers: list[str], closing: str) -> Self:
        fields, scored = Fields(closing), (Fields(f"_ {line}") for line in answers)
        position = Position(fields["cells"], cast(Side, fields["turn"]))
        return cls(position, {answer["answer"]: int(answer["score"]) for answer in scored})


@dataclass(frozen=True)
class Grade:
    """The discs that a side lost for each 30 moves, and the level that loses about as many."""

    loss: float
    level: int


@dataclass(frozen=True)
class Visits:
    """Some games, and how many of them each side won."""

    games: int
    x: int
    draws: int
    o: int

    @classmethod
    def _parse(cls, line: str) -> Self:
        fields = Fields(line)
        return cls(*(int(fields[name]) for name in ("games", "x", "draws", "o")))


@dataclass(frozen=True)
class Exploration:
    """The games that reached a position: in all, by their next move, and some of them with their files."""

    total: Visits
    moves: dict[str, Visits]
    games: list[tuple[str, Game]]

    @classmethod
    def _parse(cls, reply: list[str]) -> Self:
        moves = {line.split()[1]: Visits._parse(f"_ {line}") for line in reply if line.startswith("played ")}
        sources = [line.removeprefix("source ") for line in reply if line.startswith("source ")]
        return cls(Visits._parse(reply[-1]), moves, list(zip(sources, Game._parse_all(reply), strict=True)))
