"""The native commands as methods."""

import json
import os
import pathlib
import tempfile
import warnings
from collections.abc import Callable, Sequence
from typing import Literal, Self, TypedDict, TypeVar, Unpack

from ._coach import Explanation, Exploration, Grade, Puzzle
from ._connection import Connection
from ._games import Game, History, Review
from ._process import Command, Path, Value, current_folder, flags
from ._results import (
    Benchmark,
    BestMove,
    Evaluation,
    Fields,
    Hint,
    Info,
    Option,
    Position,
    Result,
    Side,
    Solution,
    Status,
)
from ._tree import Inspection, Tree

T = TypeVar("T")


class Search(TypedDict, total=False):
    """The protocol's limits, with times in milliseconds; a callback for each report; and a timeout in seconds."""

    depth: int | None
    nodes: int | None
    movetime: int | None
    time: int | None
    inc: int | None
    infinite: bool
    progress: Callable[[Info], object] | None
    timeout: float | None


class Engine:
    """A running banmen, which ends with its `with` block.

    The options are named as the flags are, such as `level=10` or `game="tictactoe"`. `command` names another
    program than the one in this package, and `timeout` gives the seconds that any call may take.
    """

    def __init__(
        self, *, command: Command | None = None, timeout: float | None = None, **options: Value | None
    ) -> None:
        self.timeout = timeout
        start_only = {name: options.pop(name, None) for name in ("record", "strict")}
        self._connection = Connection(command, ["--protocol=native", *flags(start_only)])
        try:
            # As commands rather than flags, so that a refusal has its code.
            self.new(str(options.pop("game", None) or "othello"))
            self.set(**options)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int:
        """The number of the engine's process."""
        return self._connection.process.child.pid

    def close(self) -> None:
        """Ends the engine's process, even in the middle of a search."""
        self._connection.close()

    def stop(self) -> None:
        """Makes the search in progress return what it has. Call it from another thread or a progress callback."""
        self._connection.stop()

    def ask(self, command: str) -> list[str]:
        """Sends any command, and returns the lines of its reply, with the closing one last."""
        return self._connection.ask(command, self.timeout)

    def new(self, game: str = "") -> None:
        """Starts "othello", "tictactoe" or Othello after a "balanced" opening, or by default the current game again."""
        self.ask(f"new {game}")

    def position(self, start: Position | str = "start", moves: Sequence[str] = ()) -> Result | None:
        """Sets up "start", a Position or "CELLS x|o", and plays `moves` from there."""
        return _result(self.ask(f"position {start} moves {_joined(moves)}"))

    def move(self, *moves: str) -> Result | None:
        """Plays all of the moves or none, and returns the result if they end the game."""
        return _result(self.ask(f"move {_joined(moves)}"))

    def undo(self, squares: int = 1) -> None:
        """Takes back moves, with the passes after them."""
        self.ask(f"undo {squares}")

    def redo(self, squares: int = 1) -> Result | None:
        """Plays again what `undo` took back."""
        return _result(self.ask(f"redo {squares}"))

    def try_(self, *moves: str) -> Result | None:
        """Like `move`, but plays a variation and leaves the main line as it is."""
        return _result(self.ask(f"try {_joined(moves)}"))

    def tree(self) -> Tree:
        """Every line of the game, with its comments, tags and result."""
        return Tree._parse(self.ask("tree full"))

    def goto(self, node: int) -> None:
        """Goes to a node of the tree. The start is 0."""
        self.ask(f"goto {node}")

    def promote(self) -> None:
        """Makes the current line the main line."""
        self.ask("promote")

    def prune(self) -> None:
        """Deletes the current move and all below it."""
        self.ask("prune")

    def comment(self, text: str = "") -> None:
        """Sets the current node's comment, which may have several lines, or clears it."""
        self.annotate("comment", json.dumps(text))

    def annotate(self, kind: str, value: str | float | None = None) -> None:
        """Gives the current move its "nags", "value", "time" or time "left", or with no value clears that."""
        self.ask(f"annotate {kind} {'' if value is None else value}")

    def forfeit(self, loser: Side | None, by: Literal["resignation", "time"] = "resignation") -> None:
        """Ends the game here with a loss for one side. None takes that back."""
        self.ask(f"forfeit {loser} {by}" if loser else "forfeit none")

    def clock(self, side: Side, time: int | None = None, inc: int = 0) -> None:
        """Records a side's starting clock for `export`, in milliseconds, or with no time clears it."""
        self.ask(f"clock {side}" if time is None else f"clock {side} {time} inc {inc}")

    def inspect(self) -> Inspection:
        """Facts about the board that need no search."""
        return Inspection._parse(self.ask("inspect"))

    def go(self, *, noplay: bool = False, **search: Unpack[Search]) -> BestMove:
        """Chooses a move by the current strategy, and plays it unless `noplay` or `infinite` is given."""
        reply = self._search("go noplay" if noplay else "go", search, plays=not (noplay or search.get("infinite")))
        reports = _lines("info", reply)
        return BestMove(reply[-1].split()[1], Info._parse(reports[-1]) if reports else None, _result(reply))

    def hint(
        self, count: int | Literal["all"] | None = None, *, only: Sequence[str] | None = None, **search: Unpack[Search]
    ) -> list[Hint]:
        """The best `count` moves, best first: by default one, or all of those in `only`."""
        among = "" if only is None else f"only {_joined(only)}"
        reply = self._search("hint" if count is None else f"hint {count}", search, among)
        return [Hint._parse(line) for line in _lines("hint", reply)]

    def solve(self, *, wld: bool = False, **search: Unpack[Search]) -> Solution:
        """Proves the final score, or with `wld` only a win, a draw or a loss."""
        fields = Fields(self._search("solve wld" if wld else "solve", search)[-1])
        return Solution(*fields.value(), fields["move"])

    def eval(self) -> Evaluation:
        """The network's value of the position, with no search."""
        return Evaluation(*Fields(self.ask("eval")[-1]).value())

    def book(self) -> dict[str, float]:
        """The score of each move that the book holds here, best first."""
        entries = (Fields(f"_ {line}") for line in _lines("book", self.ask("book")))
        return {entry["book"]: float(entry["score"]) for entry in entries}

    def opening(self) -> str | None:
        """The most exact name of an opening that the game has passed through."""
        return next(iter(_texts("opening", self.ask("opening"))), None)

    def board(self) -> str:
        """A diagram for people."""
        return "\n".join(self.ask("board")[:-1])

    def legal(self) -> list[str]:
        """The legal moves: ["pass"] when that is forced, and none after the end."""
        return self.ask("legal")[-1].split()[1:]

    def status(self) -> Status:
        """The position, and the result once the game is over."""
        return Status._parse(self.ask("status")[-1])

    def perft(self, turns: int) -> int:
        """The number of ways to play exactly this many more turns."""
        return int(self.ask(f"perft {turns}")[-1].split()[1])

    def load(self, file: Path | None = None, *, text: str | None = None, game: int = 1) -> Result | None:
        """Goes to the end of a game, in any format. Anything doubtful in it becomes a UserWarning."""
        return _result(self._read(f"load game {game}", file, text))

    def games(self, file: Path | None = None, *, text: str | None = None) -> list[Game]:
        """The games that `load` can pick. One that cannot be read becomes a UserWarning."""
        return Game._parse_all(self._read("games", file, text))

    def tag(self, **tags: str | int) -> None:
        """Sets tags for `export`, such as `black="Ann"` or `white_rating=1800`."""
        for name, text in tags.items():
            self.ask(f"tag {name.replace('_', '-')} {text}")

    def history(self) -> History:
        """The start of the game, and each turn with the position after it."""
        reply = self.ask("history")
        return History._parse(_lines("ply", reply), reply[-1])

    def review(
        self,
        level: int | None = None,
        *,
        to: int | None = None,
        movetime: int | None = None,
        time: int | None = None,
        progress: Callable[[Review], object] | None = None,
    ) -> list[Review]:
        """What each ply lost on the way to node `to`, or to the current one, in the order of play.

        `movetime` limits each search and `time` the whole, in milliseconds. `progress` gets each review as it is
        found, last ply first.
        """
        options = {"level": level, "to": to, "movetime": movetime, "time": time}
        command = " ".join(["review", *(f"{name} {value}" for name, value in options.items() if value is not None)])
        reply = self._connection.ask(command, self.timeout, _watcher("review", Review._parse, progress))
        return sorted(map(Review._parse, _lines("review", reply)), key=lambda review: review.ply)

    def explain(self, move: str, **search: Unpack[Search]) -> Explanation:
        """Why a move is worse than the best one here."""
        return Explanation._parse(self._search(f"explain {move}", search))

    def grade(self) -> dict[str, Grade]:
        """Which level "x" and "o" have played like. A side that has made under ten moves is left out."""
        grades = (Fields(f"_ {line}") for line in _lines("grade", self.ask("grade")))
        return {grade["grade"]: Grade(float(grade["loss"]), int(grade["level"])) for grade in grades}

    def levels(self) -> dict[str, float]:
        """The discs that each level from "1" to "10" loses in a game, and that "tournament" players do."""
        levels = (Fields(f"_ {line}") for line in _lines("level", self.ask("levels")))
        return {level["level"]: float(level["loss"]) for level in levels}

    def puzzle(self, empties: int, *, seed: int | None = None) -> Puzzle:
        """A won endgame in which at most two moves keep the win. The game stays as it is."""
        reply = self.ask(f"puzzle {empties}" if seed is None else f"puzzle {empties} seed {seed}")
        return Puzzle._parse(_lines("answer", reply), reply[-1])

    def openings(self) -> dict[str, str]:
        """The moves of each named opening, such as "f5d6c3d3c4" for "Tiger"."""
        rows = (text.partition(" ") for text in _texts("opening", self.ask("openings")))
        return {name: moves for moves, _, name in rows}

    def collect(self, file: Path | None = None, *, text: str | None = None) -> int:
        """Adds games for `explore`, or with no argument drops them all, and returns how many are held."""
        reply = self.ask("collect") if file is None and text is None else self._read("collect", file, text)
        return int(reply[-1].split()[1])

    def explore(
        self,
        *,
        player: str | None = None,
        side: Side | None = None,
        since: str | int | None = None,
        until: str | int | None = None,
        games: int = 0,
    ) -> Exploration:
        """What the collected games played from the current position, with the last `games` of them."""
        options = {"games": games, "side": side, "since": since, "until": until, "player": player}
        words = (f"{name} {value}" for name, value in options.items() if value is not None)
        return Exploration._parse(self.ask(" ".join(["explore", *words])))

    def diagram(self, first: int = 1, last: int | None = None) -> str:
        """The game so far as SVG for print, with the moves from `first` to `last` numbered."""
        return "\n".join(_texts("record", self.ask(f"diagram {first}-{'' if last is None else last}")))

    def export(
        self, format: Literal["moves", "ggf", "sgf", "pgn", "numbers", "positions"] = "moves", *, tree: bool = False
    ) -> str:
        """The game so far as a record, or with `tree` all of it. What the format cannot hold becomes a UserWarning."""
        reply = self.ask(f"export {format} tree" if tree else f"export {format}")
        _warn(reply, stacklevel=3)
        return "\n".join(_texts("record", reply))

    def set(self, **settings: Value | None) -> None:
        """Changes settings, in the order given. True is "on", False is "off", and None changes nothing."""
        for name, value in settings.items():
            if isinstance(value, bool):
                value = "on" if value else "off"
            if name in ("book", "weights") and isinstance(value, str | os.PathLike):
                value = value if str(value).lower() in ("default", "off") else self._path(value)
            if value is not None:
                self.ask(f"set {name} {value}")

    def keeplevel(self) -> None:
        """From now on, the time given to `go` can only cut short a level that was set, and never raises it."""
        self.ask("keeplevel")

    def options(self) -> dict[str, Option]:
        """Every setting, by name."""
        return {line.split()[1]: Option._parse(line) for line in _lines("option", self.ask("options"))}

    def id(self) -> dict[str, str]:
        """The engine's "name", "version" and "protocol"."""
        return dict(Fields(self.ask("id")[-1]))

    def bench(self) -> Benchmark:
        """Runs the fixed search whose node count is the same on every machine."""
        fields = Fields(self.ask("bench")[-1])
        return Benchmark(fields["kernel"], int(fields["nodes"]), int(fields["time"]))

    def isready(self) -> None:
        """Returns once the engine answers."""
        self.ask("isready")

    def _path(self, file: Path) -> str:
        """The file as the engine must name it, since the engine stays in the folder where it started."""
        folder = current_folder()
        return os.fspath(file) if folder == self._connection.process.folder else os.path.join(folder, file)

    def _read(self, command: str, file: Path | None, text: str | None) -> list[str]:
        if text is not None and file is None:
            # A command is one line, and a record may be several.
            with tempfile.TemporaryDirectory() as folder:
                file = pathlib.Path(folder, "text")
                file.write_bytes(text.encode())
                reply = self.ask(f'{command} file "{file}"')
        elif file is not None and text is None:
            reply = self.ask(f'{command} file "{self._path(file)}"')
        else:
            raise ValueError("give either a file or a text")
        _warn(reply, stacklevel=4)
        return reply

    def _search(self, head: str, search: Search, tail: str = "", plays: bool = False) -> list[str]:
        progress, timeout = search.pop("progress", None), search.pop("timeout", self.timeout)
        infinite = ["infinite"] if search.pop("infinite", False) else []
        limits = [f"{name} {value}" for name, value in search.items() if value is not None]
        command = " ".join([head, *limits, *infinite, tail]).rstrip()
        return self._connection.ask(command, timeout, _watcher("info", Info._parse, progress), plays)


def _watcher(word: str, parse: Callable[[str], T], progress: Callable[[T], object] | None) -> Callable[[str], None]:
    def watch(line: str) -> None:
        if progress and line.startswith(f"{word} "):
            progress(parse(line))

    return watch


def _joined(moves: Sequence[str]) -> str:
    return moves if isinstance(moves, str) else " ".join(moves)


def _lines(word: str, reply: list[str]) -> list[str]:
    return [line for line in reply if line.partition(" ")[0] == word]


def _texts(word: str, reply: list[str]) -> list[str]:
    return [line.partition(" ")[2] for line in _lines(word, reply)]


def _warn(reply: list[str], stacklevel: int) -> None:
    for warning in _texts("warning", reply) + _texts("unreadable", reply):
        warnings.warn(warning, stacklevel=stacklevel)


def _result(reply: list[str]) -> Result | None:
    return next(map(Result._parse, _lines("result", reply)), None)
