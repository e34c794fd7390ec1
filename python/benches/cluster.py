"""Compares two one-core Dask workers on loopback with two local jobs: `cluster.py label|match COUNT [RUNS]`."""

import itertools
import random
import statistics
import sys
import time
from collections.abc import Iterator
from concurrent.futures import Executor

from distributed import Client, LocalCluster

from banmen import Engine, Position, label, match


def positions() -> Iterator[Position]:
    """From random games, with 10 to 50 empty squares."""
    choices = random.Random(1)
    with Engine() as engine:
        while True:
            engine.new()
            while legal := engine.legal():
                engine.move(choices.choice(legal))
            yield from (ply.position for ply in engine.history().plies if 10 <= ply.position.cells.count("-") <= 50)


def main(work: str, count: int, runs: int = 3) -> None:
    sample = list(itertools.islice(positions(), 4000))

    def rate(executor: Executor | None) -> float:
        started, jobs = time.monotonic(), 1 if executor else 2
        if work == "label":
            stream = itertools.islice(itertools.cycle(sample), count)
            done = sum(1 for _ in label(stream, depth=6, jobs=jobs, executor=executor))
        else:
            done = match("expert,level=6", "greedy", games=count, seed=1, jobs=jobs, executor=executor).games
        return done / (time.monotonic() - started)

    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")  # type: ignore[no-untyped-call]
    with cluster, Client(cluster) as client:  # type: ignore[no-untyped-call]
        rates = [(rate(None), rate(client.get_executor())) for _ in range(runs)]
    local, dask = map(statistics.median, zip(*rates, strict=True))
    print(f"{work}: {local:.0f} a second with two local jobs, {dask:.0f} on Dask, ratio {dask / local:.2f}")


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
