#!/usr/bin/env python3
"""Plays a whole game: this client moves at random as x, and the engine answers as o.

    python3 examples/play_game.py [othello|tictactoe]

It needs `banmen` on the PATH, or its path in $BANMEN.
"""

import os
import random
import subprocess
import sys


class Engine:
    """A running banmen. Leaving a `with` block closes its input, which ends it."""

    def __init__(self, *flags):
        command = [os.environ.get("BANMEN", "banmen"), *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate()

    def ask(self, command):
        """Returns the words of the closing line after its first, and the data lines."""
        print(command, file=self.process.stdin, flush=True)
        data = []
        for line in self.process.stdout:
            if line.startswith("error"):
                raise ValueError(f"{command}: {line.strip()}")
            if line.startswith(("ok", "bestmove", "readyok")):
                return line.split()[1:], data
            data.append(line.rstrip())
        raise EOFError("the engine has exited")

    def status(self):
        words, _ = self.ask("status")
        return dict(zip(words[::2], words[1::2]))


def main(game="othello"):
    with Engine("--game", game, "--level", "3") as engine:
        while (status := engine.status())["result"] == "none":
            if status["turn"] == "x":
                legal, _ = engine.ask("legal")  # ["pass"] when that is forced
                move = random.choice(legal)
                engine.ask(f"move {move}")
            else:
                [move], _ = engine.ask("go")
            print(status["turn"], move)
        print(*engine.ask("board")[1], sep="\n")
        print("result", status["result"], status["x"], status["o"])


if __name__ == "__main__":
    main(*sys.argv[1:])
