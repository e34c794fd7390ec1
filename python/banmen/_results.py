"""The engine's answers as values. Scores are for the side to move, and in Othello they are discs."""

import re
from dataclasses import dataclass
from typing import Literal, Self, TypeAlias, cast

Side: TypeAlias = Literal["x", "o"]
Winner: TypeAlias = Literal["x", "o", "draw"]
Kind: TypeAlias = Literal["estimate", "likely", "proof"]


class Fields(dict[str, str]):
    """The name-value pairs of a line, after its first word. `pv` takes the rest of the line."""

    def __init__(self, line: str) -> None:
        pairs, _, pv = line.partition(" pv ")
        words = pairs.split()[1:]
        super().__init__(zip(words[::2], words[1::2], strict=False))
        self.pv = tuple(pv.split())

    def value(self) -> tuple[float, Kind]:
        """The score and its kind."""
        return float(self["score"]), cast(Kind, self["kind"])

    def winner(self) -> Winner | None:
        """The result, once the game is over."""
        return None if self["result"] == "none" else cast(Winner, self["result"])

    def confidence(self) -> int | None:
        """The percentage that goes with a likely score."""
        return int(self["confidence"]) if "confidence" in self else None


@dataclass(frozen=True)
class Position:
    """The board row by row as "X", "O" and "-", and the side to move."""

    cells: str
    turn: Side

    def __str__(self) -> str:
        return f"{self.cells} {self.turn}"

    def count(self, side: Side) -> int:
        """The discs or marks of one side."""
        return self.cells.count(side.upper())


@dataclass(frozen=True)
class Status(Position):
    """The position, its game, its winner once it is over, and the counts of both sides."""

    game: str
    result: Winner | None
    x: int
    o: int

    @classmethod
    def _parse(cls, line: str) -> Self:
        fields = Fields(line)
        turn, winner = cast(Side, fields["turn"]), fields.winner()
        return cls(fields["cells"], turn, fields["game"], winner, int(fields["x"]), int(fields["o"]))


@dataclass(frozen=True)
class Result:
    """The end of a game: the winner, and the discs or marks of each side."""

    winner: Winner
    x: int
    o: int

    @classmethod
    def _parse(cls, line: str) -> Self:
        winner, x, o = line.split()[1:4]
        return cls(cast(Winner, winner), int(x), int(o))


@dataclass(frozen=True)
class Evaluation:
    """A score, and how sure it is."""

    score: float
    kind: Kind


@dataclass(frozen=True)
class Solution(Evaluation):
    """The best move, and its score."""

    move: str


@dataclass(frozen=True)
class Hint(Solution):
    """A ranked move, with the expected line of play."""

    depth: int
    pv: tuple[str, ...]
    confidence: int | None

    @classmethod
    def _parse(cls, line: str) -> Self:
        fields = Fields(f"_ {line}")
        return cls(*fields.value(), fields["hint"], int(fields["depth"]), fields.pv, fields.confidence())


@dataclass(frozen=True)
class Info(Evaluation):
    """How a search stands. `time` is in milliseconds, and `rank` is 1 unless several moves are ranked."""

    depth: int
    nodes: int
    time: int
    rank: int
    pv: tuple[str, ...]
    confidence: int | None
    from_book: bool

    @classmethod
    def _parse(cls, line: str) -> Self:
        fields = Fields(line)
        depth, nodes, time = (int(fields[name]) for name in ("depth", "nodes", "time"))
        rank, from_book = int(fields.get("rank", 1)), fields.get("source") == "book"
        return cls(*fields.value(), depth, nodes, time, rank, fields.pv, fields.confidence(), from_book)


@dataclass(frozen=True)
class BestMove:
    """The move chosen, the search's last report if it made any, and the result if the move ended the game."""

    move: str
    info: Info | None
    result: Result | None


@dataclass(frozen=True)
class Label(Solution):
    """A position's best move and score. `moves` has the score of every legal move, if that was asked for.

    A finished game has its final score, the move "none" and no `legal` moves.
    """

    position: Position
    moves: dict[str, float] | None
    legal: tuple[str, ...] = ()


@dataclass(frozen=True)
class Benchmark:
    """The kernel that ran the benchmark, the nodes that it searched, and its milliseconds."""

    kernel: str
    nodes: int
    time: int


@dataclass(frozen=True)
class Option:
    """A setting's value, and its range if it is a number or its choices if it is one of a few words."""

    value: int | str
    min: int | None = None
    max: int | None = None
    choices: tuple[str, ...] = ()

    @classmethod
    def _parse(cls, line: str) -> Self:
        # A path may have spaces.
        value = line.partition(" value ")[2]
        if number := re.match(r"(\d+) min (\d+) max (\d+)", value):
            return cls(int(number[1]), int(number[2]), int(number[3]))
        if choice := re.fullmatch(r"([a-z]+) choices ([a-z ]+)", value):
            return cls(choice[1], choices=tuple(choice[2].split()))
        return cls(value)
