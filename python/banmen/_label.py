"""Labels in bulk, streamed through `banmen solve`."""

import contextlib
import functools
import io
import itertools
import json
import re
import threading
import warnings
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import IO

from ._errors import RefusalError
from ._process import Command, Process, Value, flags, one_line, run
from ._results import Label, Position
from ._tasks import MOST_IN_FLIGHT, Scatter

_SOLVE = ["solve", "-", "--json", "--json-errors"]
_TASK_SIZES = range(8, 10_001)


def label(
    positions: Iterable[Position | str],
    *,
    executor: Executor | None = None,
    chunk: int | None = None,
    tasks: int = MOST_IN_FLIGHT,
    command: Command | None = None,
    **options: Value | None,
) -> Generator[Label, None, None]:
    """Yields a label for each position, in order, using every core or the workers of `executor`.

    A string is one line, such as "CELLS x" or a list of moves, and `positions` is read ahead. The options are the flags
    of `banmen solve`, such as `depth=6`, `level=10`, `nodes=10_000` or `all=True`. With no limit it solves.
    An executor has at most `tasks` at a time, each of `chunk` positions or by default of a few seconds.
    """
    if isinstance(positions, str):
        raise TypeError("give a list of positions, not one string")
    lines = (one_line(str(position)) for position in positions)
    if executor is None:
        yield from _label_here(lines, command, [*_SOLVE, *flags(options)])
    else:
        scatter = Scatter[tuple[str, int], tuple[str, int]](executor, chunk, tasks, _TASK_SIZES)
        yield from _label_on(scatter, lines, command, [*_SOLVE, *flags({"jobs": 1, **options})])


def _label_here(lines: Iterator[str], command: Command | None, arguments: list[str]) -> Iterator[Label]:
    if (first := next(lines, None)) is None:
        return
    process = Process(command, arguments)
    sent: Future[int] = Future()
    threading.Thread(target=_feed, args=(process.input, itertools.chain([first], lines), sent), daemon=True).start()
    try:
        received = 0
        for found in _read(process.output, 0):
            received += 1
            yield found
            process.check_owner()
        if process.child.wait() != 0:
            raise process.failure()
        if received != sent.result():
            raise _not_one_position(received + 1)
    finally:
        process.discard()


def _feed(pipe: IO[str], lines: Iterable[str], sent: Future[int]) -> None:
    try:
        count = 0
        for line in lines:
            pipe.write(line)
            count += 1
        sent.set_result(count)
    except BaseException as failure:  # noqa: BLE001 (`label` raises it)
        sent.set_exception(failure)
    finally:
        with contextlib.suppress(OSError):
            pipe.close()


def _label_on(
    scatter: Scatter[tuple[str, int], tuple[str, int]],
    lines: Iterator[str],
    command: Command | None,
    arguments: list[str],
) -> Iterator[Label]:
    failure: Exception | None = None

    def cut(size: int) -> tuple[tuple[str, int], int] | None:
        nonlocal failure
        taken: list[str] = []
        try:
            taken.extend(itertools.islice(lines, size))
        except Exception as raised:  # noqa: BLE001 (it is raised in its place, after the labels before it)
            failure = raised
        return (("".join(taken), len(taken)), len(taken)) if taken else None

    received = 0
    with contextlib.closing(scatter.run(functools.partial(_solve, command, arguments), cut)) as answers:
        for output, count in answers:
            due = received + count
            for found in _read(io.StringIO(output), received):
                received += 1
                yield found
            if received != due:
                raise _not_one_position(received + 1)
    if failure:
        raise failure


def _solve(command: Command | None, arguments: list[str], task: tuple[str, int]) -> tuple[str, int]:
    """A worker's part. Its output goes back as text, which is far cheaper to send than labels are."""
    positions, count = task
    return run(command, arguments, positions, is_answer=lambda output: '{"error":' in output)[0], count


def _read(output: Iterable[str], earlier: int) -> Iterator[Label]:
    """The labels from one run of `solve`, whose first line came after `earlier` others."""

    def renumbered(text: str) -> str:
        return re.sub(r"(?:(?<=^standard input: game )|(?<=\(line ))\d+", lambda it: str(int(it[0]) + earlier), text)

    received = 0
    for found in map(json.loads, output):
        if "error" in found:
            raise RefusalError(found["error"], renumbered(found["text"]))
        if "warning" in found:
            warnings.warn(renumbered(found["warning"]), stacklevel=4)
            continue
        received += 1
        if found["line"] != received:
            raise _not_one_position(earlier + min(found["line"], received))
        position, legal = Position(found["cells"], found["turn"]), tuple(found["legal"].split())
        yield Label(float(found["score"]), found["kind"], found["move"] or "none", position, found.get("moves"), legal)


def _not_one_position(line: int) -> RefusalError:
    """`solve` skips a line such as "---", which would give each later position the label of the next."""
    return RefusalError("bad-record", f"line {line} is not one position")
