import importlib.metadata
import pickle
import re
from pathlib import Path

import pytest

from banmen import Engine, Node, Note, Option, Ply, Position, RefusalError, Result, Solution

ENDGAME = Position("-OOOOO-O-XXX-OOOXOXOOOOOXXXOOXO-XXXOXOXX-XXOXXOOOXXXOOOO-XXXXOO-", "x")


@pytest.fixture
def engine():
    with Engine(seed=1, timeout=60) as engine:
        yield engine


def test_a_game_is_played_and_taken_back(engine):
    assert engine.move("f5") is None
    assert engine.legal() == ["f4", "d6", "f6"]
    chosen = engine.go(depth=3)
    assert (chosen.info.depth, chosen.info.pv[0], chosen.result) == (3, chosen.move, None)
    engine.undo(2)
    assert engine.perft(4) == 244
    engine.redo(2)
    engine.go(noplay=True)
    assert engine.export() == "f5" + chosen.move
    assert "x 3, o 3; x to move" in engine.board()


def test_the_end_of_a_game_has_a_result():
    with Engine(strategy="rules", game="tictactoe") as engine:
        engine.position("XX-OO---- x")
        assert engine.status().result is None
        chosen, status = engine.go(), engine.status()
        assert (chosen.move, chosen.info, chosen.result) == ("c1", None, Result("x", 3, 2))
        assert (status.game, str(status), status.result, status.count("o")) == ("tictactoe", "XXXOO---- o", "x", 2)


def test_searches_give_typed_scores(engine):
    engine.position(ENDGAME)
    assert engine.solve() == Solution(2, "proof", "h8")
    assert engine.solve(wld=True).score == 1
    assert [(hint.move, hint.score, hint.pv[0]) for hint in engine.hint(2)] == [("h8", 2, "h8"), ("h4", -2, "h4")]
    assert [hint.move for hint in engine.hint(only=["h4"], depth=2)] == ["h4"]
    assert engine.eval().kind == "estimate"


def test_progress_has_each_depth_and_rank(engine):
    reports = []
    engine.hint("all", depth=4, progress=reports.append)
    assert [(info.depth, info.rank) for info in reports[-4:]] == [(4, 1), (4, 2), (4, 3), (4, 4)]
    assert reports[0].depth < 4


def test_a_refusal_has_its_code_and_changes_nothing(engine):
    with pytest.raises(RefusalError, match="a1 flips nothing") as refusal:
        engine.move("f5", "a1")
    assert pickle.loads(pickle.dumps(refusal.value)).code == "illegal-move"
    for line in ["move f5\nmove d6", "", "# note", "Stop"]:
        with pytest.raises(ValueError):
            engine.ask(line)
    assert engine.export() == ""


@pytest.mark.parametrize(
    ("options", "code"),
    [({"level": 99}, "syntax"), ({"strategy": "rules"}, "unsupported"), ({"weights": "missing"}, "bad-file")],
)
def test_a_bad_option_is_refused_at_the_start(options, code):
    with pytest.raises(RefusalError) as refusal:
        Engine(**options)
    assert refusal.value.code == code


def test_settings_read_back(engine):
    engine.set(level=3, strategy="greedy")
    options = engine.options()
    assert (options["level"], options["weights"]) == (Option(3, 1, 20), Option("default"))
    assert options["strategy"].value == "greedy" and "expert" in options["strategy"].choices
    assert engine.id()["version"] == importlib.metadata.version("banmen")


def test_records_go_out_and_come_back(engine, tmp_path):
    engine.position(moves="f5d6c3")
    record, file = engine.export("pgn"), tmp_path / "盤面 1.txt"
    file.write_text("f5f6\nf5f4\n")
    engine.load(file, game=2)
    assert engine.export() == "f5f4"
    engine.load(text=record)
    assert "\n" in record and engine.export() == "f5d6c3"
    with pytest.warns(UserWarning):
        assert engine.load(text="(;GM[Othello]RE[-2]B[d3]W[c3]B[b3]W[d2]B[e1]W[d6]B[d7]W[e3]B[f4];)").winner == "x"


def test_a_file_lists_its_games_with_their_tags(engine):
    engine.move("f5")
    engine.tag(black="Ann Lee", white_rating=1800)
    tagged = engine.export("ggf")
    with pytest.warns(UserWarning, match="a1"):
        games = engine.games(text=f"{tagged}\n{tagged.replace('f5', 'a1')}\n{tagged}")
    assert [(game.number, game.squares, game.result, game.x) for game in games] == [(1, 1, None, 4), (3, 1, None, 4)]
    assert games[0].tags == {"black": "Ann Lee", "white-rating": "1800"}


def test_a_game_has_a_history_and_a_review(engine):
    engine.new("tictactoe")
    engine.move("b2", "b1")
    history, found = engine.history(), []
    assert (history.start, history.plies[1]) == (Position("-" * 9, "x"), Ply("o", "b1", Position("-O--X----", "x")))
    reviews = engine.review(progress=found.append)
    assert [(it.ply, it.move, it.loss, it.mark) for it in reviews] == [(1, "b2", 0, None), (2, "b1", 1, "blunder")]
    assert found == reviews[::-1]


def test_the_book_is_listed_and_played_from(engine):
    engine.move("f5d6c3d3c4")
    assert engine.opening() == "Tiger"
    book, chosen = engine.book(), engine.go(noplay=True)
    assert chosen.info.from_book and book[chosen.move] == max(book.values())
    engine.set(book=False)
    assert engine.book() == {}


def test_the_benchmark_has_its_count(engine):
    assert engine.bench().nodes == int((Path(__file__).parents[2] / "tests/data/bench-nodes.txt").read_text())


def test_every_command_has_a_method(engine):
    listing = "\n".join(engine.ask("help")).partition("LIMITS are")[0]
    commands = {line.split()[0] for line in listing.splitlines() if re.match(r"    [a-z]", line)}
    assert {name for name in commands if not hasattr(Engine, name)} == {"help", "quit", "try", "upload"}


def test_a_low_levels_info_is_that_of_its_move():
    with Engine(level=3, seed=1) as engine:
        for _ in range(10):
            best = engine.go()
            assert best.info.pv[0] == best.move


def test_a_tree_keeps_its_variations_and_comments(engine):
    engine.move("f5", "d6")
    engine.goto(1)
    engine.try_("f6")
    engine.comment("two\nlines")
    tree = engine.tree()
    assert tree.nodes == {1: Node(0, "f5"), 2: Node(1, "d6"), 3: Node(1, "f6")}
    assert (tree.comments, tree.at, tree.end, tree.result) == ({3: "two\nlines"}, 3, 2, None)
    assert [review.move for review in engine.review(1, to=2, time=60000)] == ["f5", "d6"]
    engine.promote()
    engine.annotate("value", -1.5)
    engine.clock("x", 60000)
    engine.forfeit("x")
    engine.tag(black="Ann Lee")
    tree = engine.tree()
    assert (tree.end, tree.result, tree.tags, tree.clocks) == (3, "o", {"black": "Ann Lee"}, {"x": (60000, 0)})
    assert tree.notes == {3: Note(value=-1.5, loser="x", by="resignation")}
    record = engine.export("sgf", tree=True)
    assert "W+R" in record
    engine.load(text=record)
    assert (engine.export(), list(engine.tree().comments.values())) == ("f5f6", ["two\nlines"])
    engine.prune()
    assert [node.move for node in engine.tree().nodes.values()] == ["f5", "d6"]


def test_inspect_gives_the_boards_facts(engine):
    facts = engine.inspect()
    assert (facts.stable["x"], facts.frontier["o"], facts.flips["f5"]) == ([], ["d4", "e5"], ["e5"])
    assert [len(region) for region in facts.regions] == [60]
    engine.new("tictactoe")
    engine.position("XXXOO---- o")
    assert (facts.winning, engine.inspect().winning) == ([], ["a1", "b1", "c1"])
