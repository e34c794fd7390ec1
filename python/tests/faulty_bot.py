"""An engine with its own rules and one planted bug: `faulty_bot.py PROTOCOL BUG`. The bug "none" is none."""

import random
import re
import sys
import time

PROTOCOL, BUG = sys.argv[1:3]
WAYS = [(right, down) for right in (-1, 0, 1) for down in (-1, 0, 1) if right or down]
STARTS = {"othello": "-" * 27 + "OX------XO" + "-" * 27, "tictactoe": "-" * 9}
THREES = ["012", "345", "678", "036", "147", "258", "048", "246"][: 7 if BUG == "one-diagonal" else 8]


def ray(square, right, down):
    steps = [(square % 8 + right * step, square // 8 + down * step) for step in range(1, 8)]
    if BUG == "wraps":
        return [8 * row + column for column, row in steps if 0 <= 8 * row + column < 64]
    if BUG == "negative-index":
        return [8 * (row % 8) + column % 8 for column, row in steps if column < 8 and row < 8]
    inside = [8 * row + column for column, row in steps if 0 <= column < 8 and 0 <= row < 8]
    return inside[: 6 if BUG == "short" else 7] if (BUG, right, down) != ("seven-ways", 1, -1) else []


RAYS = [[ray(square, *way) for way in WAYS] for square in range(64)]


def other(turn):
    return "O" if turn == "X" else "X"


def lines(cells, turn, square):
    for line in RAYS[square]:
        for length, at in enumerate(line):
            if cells[at] == turn and length:
                yield line[:length]
            if cells[at] != other(turn) and (BUG, cells[at]) != ("jumps-gaps", "-"):
                break


def has_three(cells, side):
    return any(all(cells[int(at)] == side for at in three) for three in THREES)


def squares(cells, turn):
    free = [at for at, cell in enumerate(cells) if cell == "-"]
    if len(cells) == 9:
        return [] if has_three(cells, other(turn)) else free
    return [at for at in free if any(lines(cells, turn, at))]


class Game:
    def __init__(self, cells, turn="X"):
        self.cells, self.turn, self.size = cells, turn, 8 if len(cells) == 64 else 3

    def legal(self):
        names = ["abcdefgh"[at % self.size] + str(at // self.size + 1) for at in squares(self.cells, self.turn)]
        if names or self.size == 3 or BUG == "ends-at-pass":
            return names
        return ["pass"] if squares(self.cells, other(self.turn)) or (BUG == "fills-up" and "-" in self.cells) else []

    def play(self, move):
        cells = list(self.cells)
        if move != "pass":
            square = "abcdefgh".index(move[0]) + self.size * (int(move[1]) - 1)
            flipped = list(lines(cells, self.turn, square)) if self.size == 8 else []
            for line in [[square], *flipped[: 1 if BUG == "one-way" else 8]]:
                for at in line:
                    cells[at] = self.turn
        self.cells, self.turn = "".join(cells), other(self.turn)

    def counts(self):
        x, o = self.cells.count("X"), self.cells.count("O")
        return (64 - o, o) if BUG == "counts-empties" and not self.legal() and x > o else (x, o)

    def result(self):
        x, o = self.counts() if self.size == 8 else (has_three(self.cells, side) for side in "XO")
        return "none" if self.legal() else "x" if x > o else "o" if o > x or BUG == "no-draws" else "draw"

    def choose(self, words):
        time.sleep(3 if BUG == "late" and "time" in words else 0)
        return random.choice(self.legal() or ["pass"])


game = Game(STARTS["othello"])


def native(command, words):
    global game
    if BUG.startswith("minimal") and command not in ("position", "go"):
        return "ok" if BUG == "minimal-agreeable" or command == "new" else "error unknown-command"
    if command == "new":
        game = Game(STARTS[words[0]])
    elif command == "position" and (BUG, words[1]) == ("only-x", "o"):
        return "error bad-position"
    elif command == "position":
        assert len(words[0]) == 64 or not BUG.startswith("minimal")
        game = Game(words[0].upper(), game.turn if BUG == "keeps-turn" else words[1].upper())
    elif command == "move":
        if words[0] not in game.legal() and BUG != "trusting":
            game.turn = other(game.turn) if BUG == "loses-turn" else game.turn
            return "error illegal-move"
        game.play(words[0])
    elif command == "legal":
        return " ".join(["ok", *reversed(game.legal())])
    elif command == "status":
        return "ok cells {} turn {} result {} x {} o {}".format(game.cells, game.turn, game.result(), *game.counts())
    elif command == "go":
        return f"bestmove {game.choose(words)}" + ("\nok" if BUG == "twice" else "")
    else:
        return None if BUG == "silent" else "error unknown-command"
    return "ok"


def gtp(command, words):
    global game
    if command in ("play", "genmove") and game.turn != ("X" if words[0] == "black" else "O"):
        game.play("pass")
    if command == "clear_board":
        game = Game(STARTS["othello"])
    elif command == "play" and words[1] in game.legal():
        game.play(words[1])
    elif command == "genmove":
        move = game.choose(words)
        game.play("pass" if BUG == "forgets" else move)
        return f"= {move}\n"
    elif command == "known_command":
        return "= false\n"
    else:
        return "? no\n"
    return "=\n"


def ugi(command, words):
    global game
    if command == "position":
        game = Game(STARTS["othello"])
        for move in words[2:]:
            game.play(move)
    if words == ["result"]:
        return "response " + {"x": "p1win", "o": "p2win"}.get(game.result(), game.result())
    return f"bestmove {game.choose(words)}" if command == "go" else {"ugi": "ugiok", "isready": "readyok"}.get(command)


def nboard(command, words):
    global game
    text = " ".join(words).upper().replace("*", "X")
    if board := re.search(r"BO\[8 (\S+) (.)\]", text):
        game = Game(*board.groups())
    for move in words if command == "move" else re.findall(r"(?<=\])[bw]\[(\w+)", " ".join(words)):
        game.play("pass" if move == "pa" else move)
    if command == "go":
        return "=== " + game.choose(words).replace("pass", "PA")
    return f"pong {words[0]}" if command == "ping" else None


random.seed(1)
output = open(1, "w")  # noqa: SIM115 (buffered, whatever the environment says)
for line in sys.stdin:
    first, *rest = line.lower().split()
    if (reply := globals()[PROTOCOL](first, rest)) is not None:
        print(reply, file=output, flush=BUG != "unflushed")
output.flush()
time.sleep(600 if BUG == "lingers" else 0)
