#!/usr/bin/env bash
# usage: tests/trace.sh SERVER GAME
# Prints 3,600 ticks of a shipped game, in which eight players move and shoot, and change their minds every few ticks.
set -euo pipefail
server=$1
game=$2
script=$(mktemp)
trap 'rm "$script"' EXIT

case $game in
  tanks) buttons='["fire"]' ;;
  flags) buttons='["fire", "jump"]' ;;
  *) buttons='[]' ;;
esac
jq -nc --argjson buttons "$buttons" '(range(1; 9) | {tick: 1, join: .}),
  (range(1; 3600; 3) as $tick
    | {tick: $tick, player: ($tick % 8 + 1), move: [($tick | cos), ($tick * 3 | sin)], aim: [($tick | sin), 1]}
    | if $tick % 5 < 3 then .buttons = $buttons else . end)' >"$script"
"$server" sim "$game" --ticks 3600 --trace --script "$script"
