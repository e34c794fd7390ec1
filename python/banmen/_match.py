"""Matches, through `banmen match`. On an executor they are its shards, which `banmen report` merges."""

import contextlib
import functools
import json
import math
import pathlib
import secrets
import tempfile
import warnings
from concurrent.futures import Executor
from typing import Any

from ._process import Command, Value, flags, run
from ._tasks import MOST_IN_FLIGHT, Scatter

_MOST_SHARDS = 10_000  # As for `--shard`.
_OF_THE_REPORT = ("report", "why")
_OF_THE_WHOLE = {"sprt", "log", "shard", "fail_under"}


class MatchResults(dict[str, Any]):
    """The fields of `banmen match --json`, as attributes and as keys. The objects within it are alike."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"there is no {name!r}, only {', '.join(self)}") from None


def match(
    *players: str,
    games: int | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    chunk: int | None = None,
    tasks: int = MOST_IN_FLIGHT,
    command: Command | None = None,
    **options: Value | None,
) -> MatchResults:
    """Plays two players, or a round robin of more, on every core or on the workers of `executor`.

    The players and options are those of `banmen match`, such as "expert,level=6" and `random_plies=4`.
    An executor has at most `tasks` at a time, each of about `chunk` games or by default of a few seconds.
    """
    if executor is None:
        arguments = ["match", "--json", *flags({"games": games, "seed": seed, **options}), "--", *players]
        output, messages = run(command, arguments)
    else:
        if whole := _OF_THE_WHOLE & {name for name, value in options.items() if value is not None}:
            raise ValueError(f"{' and '.join(sorted(whole))} cannot be used with an executor")
        games, seed = 100 if games is None else games, secrets.randbits(53) if seed is None else seed
        reporting = flags({name: options.pop(name, None) for name in _OF_THE_REPORT})
        arguments = [*flags({"games": games, "seed": seed, "jobs": 1, **options}), "--", *players]
        shards = _Shards(games * math.comb(len(players), 2))
        scatter = Scatter[str, tuple[str, str]](executor, chunk, tasks, range(2, 100_001))
        answers = scatter.run(functools.partial(_play, command, arguments), shards.cut)
        with tempfile.TemporaryDirectory() as folder, contextlib.closing(answers):
            log, messages = pathlib.Path(folder, "match.jsonl"), ""
            with log.open("w", encoding="utf-8") as file:
                for shard_log, said in answers:
                    file.write(shard_log)
                    messages = messages or said
            output = run(command, ["report", "--json", *reporting, str(log)])[0]
    for message in messages.splitlines():
        warnings.warn(message.removeprefix("banmen: ").removeprefix("warning: "), stacklevel=2)
    results: MatchResults = json.loads(output, object_hook=MatchResults)
    return results


class _Shards:
    """Cuts a match into shards of any size as they are needed, by halving: shard I/N is I/2N and (I+N)/2N together."""

    def __init__(self, games: int) -> None:
        self._games = games
        # The halves that are left over, as (I, N). The small ones go last, and keep every worker busy to the end.
        self._left = [(1, 1)]

    def cut(self, games: int) -> tuple[str, int] | None:
        """A shard of at most `games`, unless even the finest is larger, and about how many it has."""
        if not self._left:
            return None
        self._left.sort(key=lambda shard: shard[1])
        large_enough = sum(self._games / count > games / 2 for _, count in self._left)
        index, count = self._left.pop(max(large_enough - 1, 0))
        # A shard is dealt whole pairs of games.
        while self._games / count > games and 2 * count <= min(self._games // 2, _MOST_SHARDS):
            self._left.append((index + count, 2 * count))
            count *= 2
        return f"{index}/{count}", math.ceil(self._games / count)


def _play(command: Command | None, arguments: list[str], shard: str) -> tuple[str, str]:
    """A worker's part: the log of one shard, and what was said on standard error."""
    with tempfile.TemporaryDirectory() as folder:
        log = pathlib.Path(folder, "shard.jsonl")
        _, messages = run(command, ["match", "--json", f"--shard={shard}", f"--log={log}", *arguments])
        return log.read_text(encoding="utf-8"), messages
