#!/usr/bin/env bash
# demo.sh GAME: a server and 8 bots on loopback, over a link that is made bad on purpose.
set -euo pipefail
bin=$(dirname "${BASH_SOURCE[0]}")/../build/bin
scratch=$(mktemp -d)
started=()

finish() {
  # The second signal cuts the server's drain short.
  for _ in 1 2; do
    kill "${started[@]}" 2>/dev/null || true
    sleep 0.1
  done
  wait
  rm -r "$scratch"
}
trap finish EXIT

"$bin/tilewire-server" serve "$1" --listen 127.0.0.1:0 >"$scratch/out" 2>"$scratch/log" &
started+=($!)
until address=$(grep -so '127\.0\.0\.1:[0-9]*' "$scratch/out"); do
  if ! kill -0 "${started[0]}" 2>/dev/null; then
    cat "$scratch/log" >&2
    exit 2
  fi
  sleep 0.05
done

echo "8 bots play $1 on $address for 20 s, at 100 ms round trip and 2% loss."
"$bin/tilewire-bot" --connect "$address" --count 8 --seconds 20 --rtt 100 --jitter 10 --loss 2
