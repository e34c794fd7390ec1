"""`banmen check` on bots with planted bugs."""

import json
import pathlib
import shlex
import subprocess
import sys

import pytest

BOT = pathlib.Path(__file__).with_name("faulty_bot.py")


def check(protocol, bug, *flags, timeout=60_000):
    player = f"{protocol},cmd={shlex.join([sys.executable, str(BOT), protocol, bug])}"
    command = ["banmen", "check", player, "--json", f"--timeout={timeout}", *flags]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    report = json.loads(done.stdout)
    assert done.returncode == (0 if report["passed"] else 3), done.stderr
    return report


@pytest.mark.parametrize("protocol", ["native", "gtp", "ugi", "nboard"])
def test_a_sound_bot_passes(protocol):
    assert check(protocol, "none", "--margin=60000")["failure"] is None


@pytest.mark.parametrize("bug", ["minimal", "minimal-agreeable"])
def test_what_a_bot_lacks_is_skipped(bug):
    report = check("native", bug, "--margin=60000")
    assert report["passed"]
    assert {skipped.partition(":")[0] for skipped in report["skipped"]} == {
        "`legal`",
        "`status`",
        "`move`",
        "tictactoe",
    }


@pytest.mark.parametrize(
    ("bug", "tests", "discs"),
    [
        ("one-way", {"board"}, 4),
        ("seven-ways", {"legal-moves", "board"}, 4),
        ("short", {"legal-moves", "board"}, 9),
        ("wraps", {"legal-moves", "board", "result"}, 4),
        ("negative-index", {"legal-moves", "board", "result"}, 4),
        ("jumps-gaps", {"legal-moves"}, 3),
        ("trusting", {"illegal-moves"}, 1),
        ("ends-at-pass", {"passes", "result"}, 2),
        ("fills-up", {"result"}, 1),
        ("counts-empties", {"result"}, 1),
        ("no-draws", {"result"}, 2),
        ("one-diagonal", {"result"}, 5),
    ],
)
def test_a_fault_in_the_rules_is_shown_on_a_small_board(bug, tests, discs):
    failure = check("native", bug)["failure"]
    assert failure["test"] in tests, failure
    assert sum(map(failure["position"].count, "XO")) <= discs and len(failure["moves"]) <= 1, failure


@pytest.mark.parametrize("protocol", ["gtp", "ugi", "nboard"])
@pytest.mark.parametrize("bug", ["one-way", "seven-ways", "short", "wraps"])
def test_a_fault_shows_in_a_protocol_with_no_board(protocol, bug):
    assert check(protocol, bug)["failure"]["test"] in {"legal-moves", "illegal-moves", "choices", "result"}


def test_a_board_that_a_game_reaches_may_not_be_refused():
    assert "error bad-position" in check("native", "only-x")["failure"]["text"]


def test_a_refused_move_must_change_nothing():
    assert check("native", "loses-turn")["failure"]["text"].startswith("after refusing ")


@pytest.mark.parametrize("bug", ["no-draws", "ends-at-pass"])
def test_the_transcript_of_a_wrong_result_passes_once_the_bot_is_mended(bug, tmp_path):
    saved = tmp_path / "bug.txt"
    check("native", bug, f"--save={saved}")
    for version, status in [(bug, 1), ("none", 0)]:
        engine = shlex.join([sys.executable, str(BOT), "native", version])
        assert subprocess.run(["banmen", "replay", "--engine", engine, saved], check=False).returncode == status


def test_a_fault_that_a_fresh_bot_lacks_is_said_to_need_earlier_positions():
    assert check("native", "keeps-turn")["failure"]["text"].startswith("after earlier positions")


def test_a_gtp_bot_must_play_the_move_that_it_chooses():
    assert check("gtp", "forgets")["failure"]["text"].startswith("after its own move, it accepts an illegal move")


@pytest.mark.parametrize(
    ("bug", "test", "words"),
    [
        ("unflushed", "flushing", "flush the output"),
        ("silent", "replies", 'no reply to "set seed 1"'),
        ("twice", "replies", '"go depth 1" more than once'),
        ("lingers", "end-of-input", "runs on"),
        ("late", "clock", "no move within"),
    ],
)
def test_bad_manners_are_named(bug, test, words):
    failure = check(
        "native", bug, "--game=tictactoe", timeout=4000 if bug in ("unflushed", "silent", "lingers") else 60_000
    )["failure"]
    assert failure["test"] == test and words in failure["text"], failure
