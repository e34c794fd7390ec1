"""Finds and starts the banmen program, and words its input."""

import contextlib
import functools
import importlib.metadata
import os
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from ._errors import CrashError, EngineError, RefusalError

Path: TypeAlias = str | os.PathLike[str]
Value: TypeAlias = Path | int | float | bool
Command: TypeAlias = Path | Sequence[Path]

GRACE_SECONDS = 2.0  # How long the engine gets to obey `stop` or `quit`.
_BAD_USAGE = 2  # The exit status for a flag that is refused.

# In a group of its own the child gets no Ctrl-C, which is for Python to handle.
if sys.platform == "win32":
    _CREATION_FLAGS = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
else:
    _CREATION_FLAGS = 0


@functools.cache
def _own_program() -> str:
    """The program from this package's wheel, which need not be on the PATH."""
    files = (file for found in importlib.metadata.distributions(name="banmen") for file in found.files or [])
    programs = (str(file.locate()) for file in files if file.name in ("banmen", "banmen.exe"))
    return next(filter(os.path.isfile, programs), "banmen")


class Process:
    """The program, with pipes for its input and output. It belongs to the Python process that started it."""

    def __init__(self, command: Command | None, arguments: Sequence[str]) -> None:
        command = command or _own_program()
        self.folder = current_folder()
        self.writing = threading.RLock()
        self.is_inherited = False
        # A file cannot fill up and block the program, as an unread pipe would.
        self.errors = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self.child = subprocess.Popen(
            [*([command] if isinstance(command, str | os.PathLike) else command), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.errors,
            encoding="utf-8",
            errors="replace",
            bufsize=1,
            start_new_session=True,
            creationflags=_CREATION_FLAGS,
        )
        assert self.child.stdin and self.child.stdout
        self.input, self.output = self.child.stdin, self.child.stdout
        _started.add(self)

    def check_owner(self) -> None:
        """Fails in a forked child, which would take its parent's replies."""
        if self.is_inherited:
            raise EngineError("this engine belongs to the process that started it; start another after a fork")

    def send(self, line: str) -> None:
        """Sends a whole line. If the program has gone, the next wait for an answer says so."""
        with self.writing, contextlib.suppress(OSError, ValueError):
            self.input.write(line)

    def kill(self) -> None:
        """Ends the program at once."""
        self.child.kill()

    def wait_or_kill(self) -> int:
        """The exit status of a program that should be ending."""
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.child.wait(GRACE_SECONDS)
        finally:
            self.kill()
        return self.child.wait()

    def crash(self) -> CrashError:
        """What to raise once the output has ended early."""
        return CrashError(self.wait_or_kill(), self.messages()[-2000:].strip())

    def failure(self) -> EngineError:
        """What to raise when a subcommand has ended without success."""
        crash = self.crash()
        if crash.status == _BAD_USAGE:
            return RefusalError("syntax", crash.last_words.partition("\n")[0].removeprefix("error: "))
        return crash

    def messages(self) -> str:
        """What it has written on standard error."""
        self.errors.seek(0)
        return self.errors.read().decode(errors="replace")

    def discard(self) -> None:
        """Ends a subcommand whose output nobody will read."""
        if not self.is_inherited:
            self.kill()
            self.child.wait()
            self.output.close()
            self.errors.close()


def run(
    command: Command | None, arguments: Sequence[str], text: str = "", is_answer: Callable[[str], bool] | None = None
) -> tuple[str, str]:
    """The output and messages of a subcommand that is given `text`. It may fail only if its output `is_answer`."""
    process = Process(command, arguments)
    try:
        output, _ = process.child.communicate(text)
        if process.child.returncode != 0 and not (is_answer and is_answer(output)):
            raise process.failure()
        return output, process.messages()
    finally:
        process.discard()


_started: weakref.WeakSet[Process] = weakref.WeakSet()


def _disown_all() -> None:
    """Lets go of the parent's programs. A pipe left open here would hide from them that their input has ended."""
    with open(os.devnull, "r+b") as nowhere:
        for process in _started:
            process.is_inherited, process.child.returncode = True, 0
            process.errors.close()
            # Closing a pipe would wait for its lock, which a thread of the parent's may hold.
            for pipe in (process.input, process.output):
                if not pipe.closed:
                    os.dup2(nowhere.fileno(), pipe.fileno(), inheritable=False)
    _started.clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_all)


def current_folder() -> str:
    """Python's current folder, or "" if that has been deleted."""
    with contextlib.suppress(FileNotFoundError):
        return os.getcwd()
    return ""


def flags(options: Mapping[str, Value | None]) -> list[str]:
    """Keyword arguments as flags. True is a bare flag, and False or None is none."""
    named = ((name.replace("_", "-"), value) for name, value in options.items())
    given = ((name, value) for name, value in named if value is not None and value is not False)
    return [f"--{name}" if value is True else f"--{name}={value}" for name, value in given]


def one_line(text: str) -> str:
    """The text and a line end. Anything that would get no answer, or two, is refused."""
    if "\n" in text or "\r" in text or text.lstrip()[:1] in ("", "#"):
        raise ValueError(f"{text!r} must be one line, and neither blank nor a comment")
    return text + "\n"
