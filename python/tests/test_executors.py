import itertools
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import psutil
import pytest
from distributed import Client, LocalCluster

from banmen import CrashError, RefusalError, label, match

GAME = "f5d6c3d3c4f4f6f3e6e7d7g6g5c5c6"
POSITIONS = [GAME[: 2 * length] for length in range(1, 16)] + ["d3c3b3d2e1d6d7e3f4"]


def timeless(value):
    """Results without the times, which alone may differ between two runs."""
    if isinstance(value, dict):
        return {name: timeless(field) for name, field in value.items() if name != "cpu_seconds"}
    return list(map(timeless, value)) if isinstance(value, list) else value


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as executor:
        yield executor


def test_a_match_has_the_fields_of_its_json():
    results = match("greedy", "random", games=11, seed=1, fixed_colors=True)
    assert results.wins + results.losses + results.draws == results.games == results.as_x.games == 11
    assert (results.players[0].name, results["fixed_colors"]) == ("greedy", True)
    assert not hasattr(results, "winner")


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (["greedy", "random"], {"games": 1}),
        (["greedy", "random"], {"games": 1001}),
        (["greedy", "random"], {"games": 37, "fixed_colors": True, "chunk": 9}),
        (["greedy", "random", "quadrant"], {"games": 13, "tasks": 1}),
        (["expert", "expert"], {"games": 90, "game": "tictactoe", "random_plies": 2}),
    ],
)
def test_a_match_on_an_executor_equals_one_here(threads, players, options):
    here = match(*players, seed=5, **options)
    assert timeless(match(*players, seed=5, executor=threads, **options)) == timeless(here)


def test_a_match_is_refused_alike_on_an_executor(threads):
    for executor in (None, threads):
        for players, games in [(["greedy", "nobody"], 2), (["greedy"], 2), (["greedy", "random"], 0)]:
            with pytest.raises(RefusalError):
                match(*players, games=games, executor=executor)
        with pytest.raises(CrashError, match="cannot start"):
            match("greedy", "native,cmd=./missing", executor=executor)
    with pytest.raises(ValueError, match="sprt"):
        match("greedy", "random", sprt="0,10", executor=threads)
    with pytest.raises(ValueError, match="fail_under"):
        match("greedy", "random", fail_under=50, executor=threads)


def test_a_forfeit_is_a_warning(threads):
    with pytest.warns(UserWarning, match="false loses game 1: crash"):
        assert match("native,cmd=false", "random", games=1, executor=threads).losses == 1


def test_labels_from_processes_equal_those_here():
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        assert list(label(POSITIONS * 5, depth=2, executor=executor)) == list(label(POSITIONS * 5, depth=2))


@pytest.mark.parametrize("bad", ["f5a1", "---", "f5\nf5"])
@pytest.mark.parametrize("before", [5, 6])
def test_a_bad_position_raises_in_its_place_in_the_same_words(threads, bad, before):
    def outcome(**options):
        found = []
        with pytest.raises((RefusalError, ValueError)) as raised:
            found.extend(label([*POSITIONS[:before], bad, *POSITIONS], depth=1, **options))
        return len(found), str(raised.value)

    assert outcome(executor=threads, chunk=3) == outcome() == (before, outcome()[1])


def test_an_endless_stream_is_read_only_a_few_tasks_ahead(threads):
    taken = itertools.count()
    labels = label(("f5" for _ in taken), depth=1, executor=threads, chunk=10, tasks=3)
    assert len(list(itertools.islice(labels, 45))) == 45
    assert next(taken) <= 80


class Killing:
    """Dask's executor, except that the first worker to do the sixth task is killed before it can answer."""

    def __init__(self, client, mark):
        self.executor, self.mark, self.submitted = client.get_executor(), str(mark), itertools.count()

    def submit(self, work, *arguments):
        if next(self.submitted) != 5:
            return self.executor.submit(work, *arguments)
        mark = self.mark

        def fatal(*arguments):
            answer = work(*arguments)
            if not os.path.exists(mark):
                os.mkdir(mark)
                psutil.Process().kill()
            return answer

        return self.executor.submit(fatal, *arguments)


@pytest.mark.filterwarnings("ignore")
def test_a_dask_cluster_gives_the_same_results_though_a_worker_is_killed(tmp_path):
    def run(labelling, playing):
        labels = list(label(POSITIONS * 20, depth=3, executor=labelling, chunk=25))
        return labels, timeless(match("expert,level=2", "greedy", games=40, seed=1, executor=playing, chunk=4))

    addresses = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(2, threads_per_worker=1, **addresses) as cluster, Client(cluster) as client:
        found = run(Killing(client, tmp_path / "label"), Killing(client, tmp_path / "match"))
    assert (tmp_path / "label").exists() and (tmp_path / "match").exists()
    assert found == run(None, None)
