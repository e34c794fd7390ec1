#!/bin/sh
# Plays a whole game: this script takes the first legal move as x, and the engine answers as o.
#
#     sh examples/play_game.sh [othello|tictactoe]
#
# It needs `banmen` on the PATH, or its path in $BANMEN.
set -eu

pipes=$(mktemp -d)
trap 'rm -r "$pipes"' EXIT
mkfifo "$pipes/commands" "$pipes/replies"
"${BANMEN:-banmen}" --game "${1:-othello}" --level 3 <"$pipes/commands" >"$pipes/replies" &
exec 3>"$pipes/commands" 4<"$pipes/replies"

# Sends one command and reads to its closing line, which is left in $reply without its first word.
ask() {
    echo "$*" >&3
    while IFS= read -r line <&4; do
        case $line in
        ok* | bestmove*) reply=${line#* }; return ;;
        error*) echo "$line" >&2; exit 1 ;;
        result*) result=$line ;;
        ' '*) echo "$line" ;; # a line of the board
        esac
    done
    echo "the engine has exited" >&2
    exit 1
}

# A forced pass is a move like any other, so the sides always alternate.
result=
while [ -z "$result" ]; do
    ask legal
    mine=${reply%% *}
    ask move "$mine"
    echo "x $mine"
    if [ -z "$result" ]; then
        ask go
        echo "o $reply"
    fi
done
ask board
echo "$result"
