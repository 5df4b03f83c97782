#!/usr/bin/env bash
# usage: tests/trace.sh SERVER GAME
# Prints 3,600 ticks of a shipped game, in which up to eight players move and shoot, and often change their minds.
set -euo pipefail
server=$1
game=$2
script=$(mktemp)
trap 'rm "$script"' EXIT

players=8
case $game in
  tanks) buttons='["fire"]' ;;
  flags) buttons='["fire", "jump"]' ;;
  dungeon) buttons='["sword", "shotgun"]' players=4 ;;
  *) buttons='[]' ;;
esac
jq -nc --argjson buttons "$buttons" --argjson players $players '(range(1; $players + 1) | {tick: 1, join: .}),
  (range(1; 3600; 3) as $tick
    | {tick: $tick, player: ($tick % $players + 1), move: [($tick | cos), ($tick * 3 | sin)], aim: [($tick | sin), 1]}
    | if $tick % 5 < 3 then .buttons = $buttons else . end)' >"$script"
"$server" sim "$game" --ticks 3600 --trace --script "$script"
