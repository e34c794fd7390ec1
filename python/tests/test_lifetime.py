import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from banmen import CrashError, Engine, EngineError


def test_another_thread_stops_a_search():
    with ThreadPoolExecutor() as pool, Engine(timeout=60) as engine:
        has_begun = threading.Event()
        search = pool.submit(engine.go, infinite=True, progress=lambda _: has_begun.set())
        assert has_begun.wait(60)
        engine.stop()
        assert search.result().move in engine.legal()


def test_threads_get_their_own_answers():
    with Engine(timeout=60) as engine, ThreadPoolExecutor(4) as pool:
        assert list(pool.map(engine.perft, [1, 2, 3, 4] * 50)) == [4, 12, 56, 244] * 50


def test_a_search_that_is_given_up_plays_nothing_and_leaves_the_engine_in_step():
    def interrupt(_):
        raise KeyboardInterrupt

    with Engine(timeout=60) as engine:
        engine.move("f5")
        with pytest.raises(TimeoutError):
            engine.go(depth=60, timeout=0.05)
        with pytest.raises(KeyboardInterrupt):
            engine.go(depth=60, progress=interrupt)
        with pytest.raises(EngineError, match="may only call stop"):
            engine.solve(progress=lambda _: engine.legal())
        assert engine.export() == "f5"


def test_a_crash_raises_now_and_later():
    with Engine(timeout=60) as engine:
        with pytest.raises(CrashError):
            engine.solve(progress=lambda _: psutil.Process(engine.pid).kill())
        with pytest.raises(CrashError):
            engine.legal()


def test_a_crash_tells_its_cause():
    with pytest.raises(CrashError, match="status 1: out of luck"):
        Engine(command=[sys.executable, "-c", "exit('out of luck')"])


def test_an_engine_that_hangs_is_killed():
    with pytest.raises(TimeoutError):
        Engine(command=[sys.executable, "-c", "import time; time.sleep(600)"], timeout=0.05)
    assert "banmen" not in [child.name() for child in psutil.Process().children()]


def test_no_child_outlives_its_block_or_its_last_reference():
    with ThreadPoolExecutor() as pool, Engine() as engine:
        has_begun = threading.Event()
        pool.submit(engine.solve, progress=lambda _: has_begun.set())
        assert has_begun.wait(60)
    Engine()
    assert "banmen" not in [child.name() for child in psutil.Process().children()]
    with pytest.raises(EngineError, match="closed"):
        engine.legal()


FORKS = """
import multiprocessing, os, sys, threading
from banmen import Engine, EngineError, label

def legal(_):
    try:
        return engine.legal()
    except EngineError as error:
        with Engine() as own:
            return "fork" in str(error), own.legal()

def positions():
    yield "f5"
    has_forked.wait()
    yield "f5d6"

has_forked = threading.Event()
with Engine() as engine:
    labels = label(positions(), depth=1)
    next(labels)
    if os.fork() == 0:
        sys.exit()
    assert os.wait()[1] == 0
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(legal, range(4)) == [(True, ["d3", "c4", "f5", "e6"])] * 4
        has_forked.set()
        assert len(list(labels)) == 1
    assert engine.legal() == ["d3", "c4", "f5", "e6"]
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_a_forked_child_is_refused_and_leaves_its_parent_unharmed():
    subprocess.run([sys.executable, "-c", FORKS], check=True, timeout=120)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it needs a timer's signal")
def test_an_interrupt_at_any_moment_leaves_the_engine_alive_and_in_step():
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with Engine(timeout=60) as engine:
            for microseconds in range(10, 2000, 7):
                with pytest.raises(KeyboardInterrupt):
                    signal.setitimer(signal.ITIMER_REAL, microseconds / 1e6)
                    while True:
                        engine.legal()
                assert engine.perft(2) == 12
    finally:
        signal.signal(signal.SIGALRM, previous)


def test_files_are_found_from_the_current_folder(tmp_path, monkeypatch):
    with Engine() as engine:
        monkeypatch.chdir(tmp_path)
        (tmp_path / "g.txt").write_text("f5d6")
        engine.load("g.txt")
        assert (engine.export(), len(engine.games("g.txt"))) == ("f5d6", 1)
        engine.set(book="off", weights="default")
        with pytest.raises(EngineError, match="not a book"):
            engine.set(book="g.txt")


@pytest.mark.skipif(sys.platform == "win32", reason="the current folder cannot be deleted")
def test_the_current_folder_need_not_exist(tmp_path, monkeypatch):
    (tmp_path / "g.txt").write_text("f5d6")
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()
    with Engine() as engine:
        engine.load(tmp_path / "g.txt")
        assert engine.export() == "f5d6"
