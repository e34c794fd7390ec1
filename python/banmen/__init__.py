"""A client of the banmen engine for Othello and tic-tac-toe.

It speaks the engine's line protocol, and holds no rules of its own.
"""

from ._arrays import Arrays, arrays
from ._coach import Explanation, Exploration, Grade, Puzzle, Reason, Visits
from ._engine import Engine
from ._errors import CrashError, EngineError, RefusalError
from ._games import Game, History, Ply, Review
from ._label import label
from ._match import MatchResults, match
from ._results import Benchmark, BestMove, Evaluation, Hint, Info, Label, Option, Position, Result, Solution, Status
from ._serve import LivePosition, serve
from ._tree import Inspection, Node, Note, Tree

__all__ = [
    "Arrays",
    "Benchmark",
    "BestMove",
    "CrashError",
    "Engine",
    "EngineError",
    "Evaluation",
    "Explanation",
    "Exploration",
    "Game",
    "Grade",
    "Hint",
    "History",
    "Info",
    "Inspection",
    "Label",
    "LivePosition",
    "MatchResults",
    "Node",
    "Note",
    "Option",
    "Ply",
    "Position",
    "Puzzle",
    "Reason",
    "RefusalError",
    "Result",
    "Review",
    "Solution",
    "Status",
    "Tree",
    "Visits",
    "arrays",
    "label",
    "match",
    "serve",
]
