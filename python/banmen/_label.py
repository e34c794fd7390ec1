"""Labels in bulk, streamed through `banmen solve`."""

import contextlib
import itertools
import json
import threading
import warnings
from collections.abc import Generator, Iterable
from concurrent.futures import Future
from typing import IO

from ._errors import RefusalError
from ._process import Command, Process, Value, flags, one_line
from ._results import Label, Position

_BAD_USAGE = 2  # The exit status for a flag that is refused.


def label(
    positions: Iterable[Position | str], *, command: Command | None = None, **options: Value | None
) -> Generator[Label, None, None]:
    """Yields a label for each position, in order, using every core.

    A string is one line, such as "CELLS x" or a list of moves, and `positions` is read ahead on another thread.
    The options are the flags of `banmen solve`, such as `depth=6`, `all=True` or `jobs=4`. With no depth it solves.
    """
    if isinstance(positions, str):
        raise TypeError("give a list of positions, not one string")
    lines = (one_line(str(position)) for position in positions)
    if (first := next(lines, None)) is None:
        return
    process = Process(command, ["solve", "-", "--json", "--json-errors", *flags(options)])
    sent: Future[int] = Future()
    threading.Thread(target=_feed, args=(process.input, itertools.chain([first], lines), sent), daemon=True).start()
    try:
        received = 0
        for found in map(json.loads, process.output):
            if "error" in found:
                raise RefusalError(found["error"], found["text"])
            if "warning" in found:
                warnings.warn(found["warning"], stacklevel=2)
                continue
            received += 1
            if found["line"] != received:
                raise _not_one_position(min(found["line"], received))
            position = Position(found["cells"], found["turn"])
            yield Label(float(found["score"]), found["kind"], found["move"], position, found.get("moves"))
            process.check_owner()
        if process.child.wait() != 0:
            crash = process.crash()
            if crash.status == _BAD_USAGE:
                raise RefusalError("syntax", crash.last_words.partition("\n")[0].removeprefix("error: "))
            raise crash
        if received != sent.result():
            raise _not_one_position(received + 1)
    finally:
        if not process.is_inherited:
            process.kill()
            process.child.wait()
            process.output.close()
            process.errors.close()


def _not_one_position(line: int) -> RefusalError:
    """`solve` skips a line such as "---", which would give each later position the label of the next."""
    return RefusalError("bad-record", f"line {line} is not one position")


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
