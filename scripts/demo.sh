#!/usr/bin/env bash
# demo.sh GAME: a server and 8 players on loopback, over a link that is made bad on purpose.
# Where there is a display, one of them is the person who ran it.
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

"$bin/tilewire-server" serve "$1" --listen 127.0.0.1:0 --admin 127.0.0.1:0 >"$scratch/out" 2>"$scratch/log" &
started+=($!)
until address=$(grep -so '127\.0\.0\.1:[0-9]*' "$scratch/out"); do
  if ! kill -0 "${started[0]}" 2>/dev/null; then
    cat "$scratch/log" >&2
    exit 2
  fi
  sleep 0.05
done

join=(--connect "$address" --rtt 100 --jitter 10 --loss 2)
bots=("$bin/tilewire-bot" "${join[@]}" --brain play)

if [[ -x $bin/tilewire-view && (-n ${DISPLAY:-}${WAYLAND_DISPLAY:-} || $OSTYPE == darwin*) ]]; then
  echo "You and 7 bots play $1 on $address, at 100 ms round trip and 2% loss. Esc ends it."
  "${bots[@]}" --count 7 --json >/dev/null 2>&1 &
  started+=($!)
  "$bin/tilewire-view" "${join[@]}" --name "${USER:-you}" 2>"$scratch/view" && exit
  cat "$scratch/view" >&2
  # DISPLAY is often set where nothing answers to it, as in a container.
  grep -q display "$scratch/view" || exit 1
  kill "${started[1]}"
  wait "${started[1]}" || true
  unset 'started[1]'
fi

echo "8 bots play $1 on $address for 20 s, at 100 ms round trip and 2% loss."
"${bots[@]}" --count 8 --seconds 20
