"""The engine's answers about the game tree and about one board, as values."""

from dataclasses import dataclass
from typing import Self, cast

from ._results import Fields, Side


@dataclass(frozen=True)
class Node:
    """A move in the tree, which follows the node `parent`."""

    parent: int
    move: str


@dataclass(frozen=True)
class Tree:
    """Every line of the game, depth first with the main line first. The start is 0, and has no Node."""

    nodes: dict[int, Node]
    comments: dict[int, str]
    at: int

    @classmethod
    def _parse(cls, reply: list[str]) -> Self:
        nodes: dict[int, Node] = {}
        comments: dict[int, list[str]] = {}
        for line in reply:
            if line.startswith("node "):
                fields = Fields(f"_ {line}")
                nodes[int(fields["node"])] = Node(int(fields["parent"]), fields["move"])
            elif line.startswith("comment "):
                node, _, text = line.removeprefix("comment ").partition(" ")
                comments.setdefault(int(node), []).append(text)
        return cls(nodes, {node: "\n".join(lines) for node, lines in comments.items()}, int(Fields(reply[-1])["at"]))


@dataclass(frozen=True)
class Inspection:
    """Each side's stable and frontier discs, each group of empty squares, and what each legal move flips."""

    stable: dict[Side, list[str]]
    frontier: dict[Side, list[str]]
    regions: list[list[str]]
    flips: dict[str, list[str]]

    @classmethod
    def _parse(cls, reply: list[str]) -> Self:
        def rows(word: str) -> list[list[str]]:
            return [words[1:] for words in map(str.split, reply) if words[0] == word]

        def by_side(word: str) -> dict[Side, list[str]]:
            return {cast(Side, side): squares for side, *squares in rows(word)}

        flips = {move: squares for move, *squares in rows("flips")}
        return cls(by_side("stable"), by_side("frontier"), rows("region"), flips)
