"""Cuts a long run into tasks for an executor, which does all the scheduling."""

import collections
import itertools
import time
import uuid
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from typing import Generic, TypeVar

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_SECONDS = 4.0  # How long a task may last, so that starting the program costs little.
_FEWEST_IN_FLIGHT = 4
MOST_IN_FLIGHT = 64


class Scatter(Generic[Task, Answer]):
    """Runs tasks on an executor, and yields their answers in order.

    Neither the number of workers nor the cost of an item is known. So it starts with a few small tasks, sizes later
    ones by how long those took, and keeps one more in flight for each that ends, up to `tasks`.
    """

    def __init__(self, executor: Executor, chunk: int | None, tasks: int, sizes: range) -> None:
        if tasks < 1 or (chunk is not None and chunk < 1):
            raise ValueError("chunk and tasks must be at least 1")
        self._executor, self._tasks = executor, tasks
        self._sizes = sizes if chunk is None else range(chunk, chunk + 1)

    def run(
        self, work: Callable[[Task], Answer], cut: Callable[[int], tuple[Task, int] | None]
    ) -> Generator[Answer, None, None]:
        """`cut(size)` gives the next task and its number of items, which may be fewer, or None at the end."""
        flying: collections.deque[tuple[Future[tuple[Answer, float]], int]] = collections.deque()
        size = self._sizes.start
        try:
            for room in itertools.count(_FEWEST_IN_FLIGHT if len(self._sizes) > 1 else self._tasks):
                while len(flying) < min(room, self._tasks) and (task := cut(size)):
                    flying.append((self._executor.submit(_timed, work, task[0], uuid.uuid4().hex), task[1]))
                if not flying:
                    return
                answer, seconds = flying[0][0].result()
                fitting = int(flying.popleft()[1] * _SECONDS / max(seconds, 1e-3))
                size = max(self._sizes.start, min(fitting, self._sizes.stop - 1))
                yield answer
        finally:
            for future, _ in flying:
                future.cancel()


def _timed(work: Callable[[Task], Answer], task: Task, _unique: str) -> tuple[Answer, float]:
    """Dask takes two calls with equal arguments for one, so each has an argument of its own."""
    started = time.monotonic()
    return work(task), time.monotonic() - started
