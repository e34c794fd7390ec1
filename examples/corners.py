#!/usr/bin/env python3
"""Takes a corner if it can, and otherwise flips as few discs as possible.

banmen match 'native,cmd=python3 examples/corners.py' greedy --games 1000
"""
import sys

STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def flips(cells, me, square):
    total = 0
    for dx, dy in STEPS:
        x, y, run = square % 8 + dx, square // 8 + dy, 0
        while 0 <= x < 8 and 0 <= y < 8 and cells[8 * y + x] not in (me, "-"):
            x, y, run = x + dx, y + dy, run + 1
        if 0 <= x < 8 and 0 <= y < 8 and cells[8 * y + x] == me:
            total += run
    return total


def choose(cells, me):
    legal = [square for square in range(64) if cells[square] == "-" and flips(cells, me, square)]
    return min(legal, key=lambda square: (square not in (0, 7, 56, 63), flips(cells, me, square)))


for line in sys.stdin:
    command, *words = line.split()
    if command == "position":  # The referee sends the whole board, and plays forced passes itself.
        cells, me = words[0], words[1].upper()
    if command == "go":
        square = choose(cells, me)
        print(f"bestmove {'abcdefgh'[square % 8]}{square // 8 + 1}", flush=True)
    elif command != "quit":
        print("ok", flush=True)
