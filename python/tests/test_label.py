import itertools

import numpy as np
import psutil
import pytest

from banmen import Engine, RefusalError, arrays, label


def test_labels_come_in_order_and_agree_with_the_engine():
    with Engine() as engine:
        engine.move("f5", "d6")
        status, hints = engine.status(), engine.hint("all", depth=2)
    first, second, third = label(["f5", status, "f5d6c3"], depth=2, all=True, jobs=2)
    assert (first.position.turn, str(second.position), third.position.count("x")) == ("o", str(status), 5)
    assert (second.move, second.moves) == (hints[0].move, {hint.move: hint.score for hint in hints})


@pytest.mark.parametrize("bad", ["f5a1", "some words", "X" * 63 + " x", "", "f5\nf5", "---", ","])
def test_a_bad_position_raises_in_its_place(bad):
    labels = label(["f5", bad, "f5d6"], depth=1)
    assert next(labels).position.turn == "o"
    with pytest.raises((RefusalError, ValueError)):
        next(labels)


def test_no_positions_get_no_labels():
    assert list(label([])) == []


def test_a_failure_of_the_first_position_is_not_hidden():
    with pytest.raises(ZeroDivisionError):
        next(label(str(1 / number) for number in [0]))


def test_a_bad_option_is_refused():
    with pytest.raises(RefusalError, match=r"syntax .*--depth"):
        next(label(["f5"], depth=0))


def test_an_endless_stream_is_read_as_needed_and_leaves_no_child():
    assert len(list(itertools.islice(label(itertools.repeat("f5"), depth=1), 100))) == 100
    assert "banmen" not in [child.name() for child in psutil.Process().children()]


def test_each_string_is_one_position():
    assert [found.position.count("x") for found in label(["f5d6", "c4e3", "f5"], depth=1)] == [3, 3, 4]
    with pytest.raises(RefusalError):
        list(label(["f5", "f6"], depth=1))


@pytest.mark.parametrize("form", ["(;GM[2];B[{}])", '{{"moves":"{}"}}'])
def test_a_line_may_be_a_whole_record(form):
    assert list(label(map(form.format, ["f5", "d3"]), depth=1)) == list(label(["f5", "d3"], depth=1))


@pytest.mark.parametrize(
    ("position", "options", "code"),
    [("f5a1", {}, "bad-record"), ("f5", {"weights": "none"}, "bad-file")],
)
def test_a_refusal_has_the_protocols_code(position, options, code):
    with pytest.raises(RefusalError) as refusal:
        next(label([position], depth=1, **options))
    assert refusal.value.code == code


def test_a_finished_game_gets_its_final_score_and_the_stream_goes_on():
    finished, later = label(["d3c3b3d2e1d6d7e3f4", "f5"], level=3)
    assert (finished.score, finished.kind, finished.move, finished.legal) == (-64, "proof", "none", ())
    assert later.legal == ("f4", "d6", "f6")


def test_arrays_are_seen_by_the_side_to_move():
    labels = list(label(["f5", "d3c3b3b2f5a3a1c1", "d3c3b3d2e1d6d7e3f4"], nodes=500, all=True))
    boards, scores, legal, moves, move_scores = arrays(labels)
    assert (boards.shape, boards.dtype) == ((3, 8, 8), np.int8)
    assert (boards[0, 3, 3], boards[0, 4, 5], boards[0].sum(), boards[2].sum()) == (1, -1, -3, -13)
    assert np.argwhere(legal).tolist() == [[0, 3, 5], [0, 5, 3], [0, 5, 5]]
    assert (np.isnan(move_scores) == ~legal).all()
    assert move_scores[0].flat[moves[0]] == np.nanmax(move_scores[0]) == scores[0]
    assert (moves[1:].tolist(), scores[2]) == ([-1, -1], -64)
    assert arrays([]).boards.shape == (0, 8, 8)
    assert arrays(label(["a1"], game="tictactoe")).legal.sum() == 8
