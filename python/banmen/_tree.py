"""The engine's answers about the game tree and about one board, as values."""

from dataclasses import dataclass
from typing import Literal, Self, cast

from ._results import Fields, Side, Winner


@dataclass(frozen=True)
class Node:
    """A move in the tree, which follows the node `parent`."""

    parent: int
    move: str


@dataclass(frozen=True)
class Note:
    """A node's marks, its value for x, its times in milliseconds, and who forfeited there and how."""

    nags: tuple[int, ...] = ()
    value: float | None = None
    time: int | None = None
    left: int | None = None
    loser: Side | None = None
    by: Literal["resignation", "time"] | None = None

    @classmethod
    def _parse(cls, fields: Fields) -> Self:
        nags = tuple(map(int, fields["nags"].split(","))) if "nags" in fields else ()
        value = float(fields["value"]) if "value" in fields else None
        time, left = (int(fields[name]) if name in fields else None for name in ("time", "left"))
        by = cast(Literal["resignation", "time"] | None, fields.get("by"))
        return cls(nags, value, time, left, cast(Side | None, fields.get("forfeit")), by)


@dataclass(frozen=True)
class Tree:
    """Every line of the game, depth first with the main line first. The start is 0, and has no Node."""

    nodes: dict[int, Node]
    comments: dict[int, str]
    at: int
    end: int
    result: Winner | None
    notes: dict[int, Note]
    tags: dict[str, str]
    clocks: dict[Side, tuple[int, int]]

    @classmethod
    def _parse(cls, reply: list[str]) -> Self:
        nodes: dict[int, Node] = {}
        comments: dict[int, list[str]] = {}
        notes: dict[int, Note] = {}
        tags: dict[str, str] = {}
        clocks: dict[Side, tuple[int, int]] = {}
        for line in reply:
            word, name, text = [*line.split(" ", 2), "", ""][:3]
            fields = Fields(f"_ {text}")
            if word == "node":
                nodes[int(name)] = Node(int(fields["parent"]), fields["move"])
            elif word == "comment":
                comments.setdefault(int(name), []).append(text)
            elif word == "note":
                notes[int(name)] = Note._parse(fields)
            elif word == "tag":
                tags[name] = text
            elif word == "clock":
                clock = Fields(line)
                clocks[cast(Side, name)] = int(clock[name]), int(clock["inc"])
        texts, closing = {node: "\n".join(lines) for node, lines in comments.items()}, Fields(reply[-1])
        return cls(nodes, texts, int(closing["at"]), int(closing["end"]), closing.winner(), notes, tags, clocks)


@dataclass(frozen=True)
class Inspection:
    """Each side's stable and frontier discs, each group of empty squares, and what each legal move flips."""

    stable: dict[Side, list[str]]
    frontier: dict[Side, list[str]]
    regions: list[list[str]]
    flips: dict[str, list[str]]
    winning: list[str]
    """The marks that won a game of tic-tac-toe."""

    @classmethod
    def _parse(cls, reply: list[str]) -> Self:
        def rows(word: str) -> list[list[str]]:
            return [words[1:] for words in map(str.split, reply) if words[0] == word]

        def by_side(word: str) -> dict[Side, list[str]]:
            return {cast(Side, side): squares for side, *squares in rows(word)}

        flips = {move: squares for move, *squares in rows("flips")}
        return cls(by_side("stable"), by_side("frontier"), rows("region"), flips, next(iter(rows("winning")), []))
