#!/usr/bin/env bash
# Builds othello.weights from nothing, in the current folder. See docs/training.md.
# Run it again after a kill, and it carries on.
set -euo pipefail

# [style=--level|--lopsided] play ROUND GAMES DEPTH SOLVE [ROUND OF THE WEIGHTS]
play() {
    banmen train play --seed "$1" --games "$2" --depth "$3" --solve "$4" --out "$1.games" ${style:-} \
        ${5:+--weights "$5.weights"}
}

# [rate=X] fit ROUND CARRY EPOCHS CALIBRATE GAMES...: starts from the round before, if there is one.
fit() {
    local round=$1 carry=$2 epochs=$3 calibrate=$4 start=()
    shift 4
    [[ -e $round.weights ]] && return
    ((round == 1)) || start=(--weights "$((round - 1)).weights")
    [[ -e $round.fitted ]] ||
        banmen train fit "${@/%/.games}" "${start[@]}" --carry "$carry" --epochs "$epochs" --rate "${rate:-1}" \
            --seed "$round" --out "$round.fitted"
    if [[ $calibrate == calibrate ]]; then
        banmen train calibrate "$round.games" --weights "$round.fitted" --out "$round.weights"
    else
        mv "$round.fitted" "$round.weights"
    fi
}

# Cheap games and a high carry bring the truth back from the end of the game.
play 1 30000 1 10;      fit 1 1.0 2 - 1
for round in 2 3 4 5; do
    play $round 30000 1 10 $((round - 1)); fit $round 0.9 1 - $round
done
play 6 30000 1 10 5;    fit 6 0.9 1 calibrate 6
play 7 60000 2 10 6;    fit 7 0.9 1 - 7
play 8 60000 2 10 7;    fit 8 0.9 1 - 8
play 9 60000 2 10 8;    fit 9 0.9 1 calibrate 9

# Then more games, deeper ones, and labels that trust the search more.
play 10 85000 4 12 9;   fit 10 0.8 1 - 9 10
play 11 300000 2 10 10; fit 11 0.85 1 - 10 11
play 12 400000 3 10 11; fit 12 0.8 1 calibrate 11 12
play 13 400000 4 12 12; fit 13 0.75 1 - 11 12 13
play 14 60000 5 12 13;  fit 14 0.7 3 calibrate 12 13
play 15 420000 5 12 14; fit 15 0.7 8 calibrate 12 13 14 15

# Smaller steps keep what the network already knows.
play 16 900000 5 12 15; rate=0.5 fit 16 0.7 3 calibrate 16
play 17 460000 5 12 16; rate=0.5 fit 17 0.7 3 calibrate 16 17

# Level games teach the positions in which matches are decided.
style=--level play 18 500000 5 12 17
play 19 100000 5 12 17; cp 17.weights 18.weights
rate=0.4 fit 19 0.7 2 - 18 19
banmen train calibrate 19.games --weights 19.weights --positions 1500 --depth 9 --out 20.weights
style=--level play 20 600000 5 12 20
play 21 250000 5 12 20; rate=0.4 fit 21 0.7 3 - 18 19 20 21

# Lopsided games teach what it costs to run out of discs.
style=--level play 22 640000 4 12 21
play 23 200000 4 12 21
style=--lopsided play 24 60000 4 12 21
style=--lopsided play 25 50000 5 12 21
style=--level play 26 276000 4 12 21; cp 21.weights 25.weights
rate=0.5 fit 26 0.7 2 - 22 23 24 25 26
style=--lopsided play 27 50000 5 12 26
style=--level play 28 455000 5 12 26; cp 26.weights 27.weights
rate=0.45 fit 28 0.7 4 - 22 23 24 25 26 27 28
banmen train calibrate 23.games --weights 28.weights --positions 1500 --stretch --out 31.weights

style=--level play 29 94208 5 12 26
play 30 137216 5 14 31
play 31 250000 4 12 31
style=--level play 32 140288 4 12 31
rate=0.5 fit 32 0.7 7 - {22..32}

banmen train calibrate 31.games --weights 32.weights --positions 1500 --stretch --out othello.weights
