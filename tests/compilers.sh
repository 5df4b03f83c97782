#!/usr/bin/env bash
# Checks that the programs from GCC and from Clang compute the same ticks, and that a client from either predicts a
# server from either just as a matched one does.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
scratch=$(mktemp -d)
server=
trap 'kill $server 2>/dev/null || true; wait; rm -r "$scratch"' EXIT

for game in tanks flags sandbox dungeon; do
  for build in build build-clang; do
    tests/trace.sh $build/bin/tilewire-server $game >"$scratch/$build"
  done
  cmp "$scratch/build" "$scratch/build-clang"
  echo "$game: both print the same $(wc -l <"$scratch/build") lines for 3,600 ticks"
done

# A tape needs a mode in C++.
for game in tanks flags sandbox; do
  for pair in "build build-clang" "build-clang build"; do
    read -r server_build client_build <<<"$pair"
    "$server_build/bin/tilewire-trial" tape $game 120 "$scratch/tape" 7 >"$scratch/matched"
    "$client_build/bin/tilewire-trial" play <"$scratch/tape" >"$scratch/mixed"
    diff "$scratch/matched" "$scratch/mixed"
    echo "$game, served by $server_build, to either client: $(cat "$scratch/mixed")"
  done
done

# In real time no two runs are the same, so this takes the game in which a lone player is predicted exactly.
build/bin/tilewire-server serve sandbox --listen 127.0.0.1:0 --admin 127.0.0.1:0 >"$scratch/listening" &
server=$!
until address=$(grep -soP '"address":"\K[^"]*' "$scratch/listening"); do
  kill -0 $server
  sleep 0.05
done
bots=()
for build in build build-clang; do
  $build/bin/tilewire-bot --connect "$address" --match $build --rtt 150 --seconds 60 --json >"$scratch/$build" &
  bots+=($!)
done
for bot in "${bots[@]}"; do wait "$bot"; done
jq -rs 'map(.mispredicted_percent) | "sandbox on sockets: mispredicted \(.[0])% by GCC, and \(.[1])% by Clang",
  if max > 0.5 then error("that is over 0.5%") else empty end' "$scratch/build" "$scratch/build-clang"
jq -es 'all(.snapshots > 1000)' "$scratch/build" "$scratch/build-clang" >/dev/null
