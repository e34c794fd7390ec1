import pytest

from banmen import Engine, Visits


@pytest.fixture
def engine():
    with Engine(seed=1, timeout=60) as engine:
        yield engine


def test_a_blunder_is_explained_and_the_best_move_is_not(engine):
    engine.move("d3c3b3d2e1d6d7")
    blunder = engine.explain("e3", depth=6)
    assert (blunder.reasons[0].code, blunder.reasons[0].squares) == ("wipe-out", ("f4",))
    assert (blunder.refutation, blunder.better[0]) == (("e3", "f4"), blunder.best)
    best = engine.explain(blunder.best, depth=6)
    assert (best.loss, best.reasons, best.refutation) == (0, (), ())


def test_a_puzzle_has_the_scores_that_hint_proves(engine):
    puzzle = engine.puzzle(8, seed=5)
    assert puzzle == engine.puzzle(8, seed=5) != engine.puzzle(8)
    engine.position(puzzle.position)
    assert {hint.move: hint.score for hint in engine.hint("all")} == puzzle.moves


def test_collected_games_are_explored(engine):
    assert engine.collect(text="black,white,moves\nAnn,Bo,f5d6c3\nBo,Ann,f5f6e6\n") == 2
    engine.move("f5")
    found = engine.explore(player="ann", side="o", games=9)
    assert (found.total.games, found.moves) == (1, {"f6": Visits(1, 0, 0, 0)})
    assert [(game.number, game.tags["black"]) for _, game in found.games] == [(2, "Bo")]
    assert engine.collect() == 0


def test_a_game_is_graded_and_drawn(engine):
    engine.move(engine.openings()["F.A.T. Draw"])
    assert engine.grade()["x"].loss < engine.levels()["tournament"]
    assert engine.diagram(3, 4).count("<circle") == 8
