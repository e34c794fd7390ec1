"""One command at a time to a running engine, kept in step through timeouts and exceptions.

Ctrl-C can strike the main thread between any two statements. So a thread of the connection's own sends each
command and reads its whole reply, and the caller only watches.
"""

import contextlib
import math
import queue
import threading
import time
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ._errors import EngineError, RefusalError
from ._process import GRACE_SECONDS, Command, Process, one_line

_CLOSING_WORDS = ("ok", "bestmove", "readyok", "error")
_WAKE_SECONDS = 0.1  # On Windows, Ctrl-C cannot interrupt a wait.


@dataclass
class _Call:
    """A command, and what has come of it."""

    line: str
    # Each data line as it arrives, and then None.
    news: queue.SimpleQueue[str | None] = field(default_factory=queue.SimpleQueue)
    # The whole reply, which is empty if the engine has gone.
    reply: list[str] | None = None
    is_sent: bool = False
    is_withdrawn: bool = False


class Connection:
    """The engine's process. Any thread may use it."""

    def __init__(self, command: Command | None, arguments: Sequence[str]) -> None:
        self.process = Process(command, arguments)
        self._calls: queue.SimpleQueue[_Call | None] = queue.SimpleQueue()
        self._asking, self._is_in_callback = threading.RLock(), False
        self._end = weakref.finalize(self, _end, self.process, self._calls)
        # An interrupt inside `Thread.is_alive` can make it say for good that a live thread has ended.
        self._ended = threading.Event()
        threading.Thread(target=_converse, args=(self.process, self._calls, self._ended), daemon=True).start()

    def close(self) -> None:
        """Ends the process, even in the middle of a search."""
        self._end()

    def stop(self) -> None:
        """Ends any search that has been sent."""
        self.process.check_owner()
        self.process.send("stop\n")

    def ask(
        self, command: str, timeout: float | None, watch: Callable[[str], None] | None = None, plays: bool = False
    ) -> list[str]:
        """The reply's lines, with the closing one last. If a command that `plays` is given up, its move is undone."""
        self.process.check_owner()
        call = _Call(one_line(command))
        if command.strip().lower() in ("stop", "quit"):
            raise ValueError(f"{command!r} has no reply; use stop() or close()")
        with self._asking:
            if self._is_in_callback:
                raise EngineError("a progress callback may only call stop()")
            try:
                self._calls.put(call)
                reply = self._wait(call, timeout, watch)
            except BaseException:
                self._is_in_callback = False
                self._give_up(call, plays)
                raise
        if reply[-1].startswith("error "):
            code, _, text = reply[-1].removeprefix("error ").partition(" ")
            raise RefusalError(code, text)
        return reply

    def _give_up(self, call: _Call, plays: bool) -> None:
        """Leaves the engine idle, with the game as it was. One that will not stop is killed."""
        with self.process.writing:
            call.is_withdrawn = True
        if not call.is_sent:
            return
        try:
            if call.reply is None:
                self.stop()
            closing = self._wait(call, GRACE_SECONDS)[-1]
            if plays and closing.startswith("bestmove") and closing != "bestmove pass":
                self._calls.put(_Call("undo\n"))
        except EngineError:
            pass
        except BaseException as failure:
            self.process.kill()
            if not isinstance(failure, TimeoutError):
                raise

    def _wait(self, call: _Call, timeout: float | None, watch: Callable[[str], None] | None = None) -> list[str]:
        deadline = math.inf if timeout is None else time.monotonic() + timeout
        while (call.reply is None and not self._ended.is_set()) or (watch and not call.news.empty()):
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError(f"the engine did not answer within {timeout} s")
            try:
                line = call.news.get(timeout=min(left, _WAKE_SECONDS))
            except queue.Empty:
                continue
            if watch and line is not None:
                self._is_in_callback = True
                watch(line)
                self._is_in_callback = False
        if not call.reply:
            raise self.process.crash() if self._end.alive else EngineError("the engine has been closed")
        return call.reply


def _converse(process: Process, calls: queue.SimpleQueue[_Call | None], ended: threading.Event) -> None:
    try:
        while call := calls.get():
            with process.writing:
                if call.is_withdrawn:
                    continue
                call.is_sent = True
                process.send(call.line)
            call.reply = _read_reply(process, call.news)
            call.news.put(None)
    finally:
        ended.set()
        process.output.close()


def _read_reply(process: Process, news: queue.SimpleQueue[str | None]) -> list[str]:
    lines: list[str] = []
    for line in process.output:
        lines.append(line.removesuffix("\n"))
        if lines[-1].partition(" ")[0] in _CLOSING_WORDS:
            return lines
        news.put(lines[-1])
    return []


def _end(process: Process, calls: queue.SimpleQueue[_Call | None]) -> None:
    if process.is_inherited:
        return
    calls.put(None)
    with contextlib.suppress(OSError), process.input:
        process.input.write("stop\nquit\n")
    process.wait_or_kill()
    process.errors.close()
