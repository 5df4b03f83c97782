#!/usr/bin/env bash
# demo.sh GAME: a server on loopback, and bots that play over a link that is made bad on purpose.
# It prints the game's link, and opens it where there is a display. With no terminal, it ends by itself.
set -euo pipefail
build=$(dirname "${BASH_SOURCE[0]}")/../build
bin=$build/bin
scratch=$(mktemp -d)
started=()

finish() {
  # The second signal cuts the server's drain short.
  for _ in 1 2; do
    kill "${started[@]}" 2>/dev/null || true
    sleep 0.1
  done
  wait "${started[@]}" || true
  rm -r "$scratch"
}
trap finish EXIT

"$bin/tilewire-server" serve "$1" --listen 127.0.0.1:0 --admin 127.0.0.1:0 >"$scratch/out" 2>"$scratch/log" &
started+=($!)
until port=$(grep -so '"port":[0-9]*' "$scratch/out"); do
  if ! kill -0 "${started[0]}" 2>/dev/null; then
    cat "$scratch/log" >&2
    exit 2
  fi
  sleep 0.05
done
address=127.0.0.1:${port#*:}
link=http://$address/

join=(--connect "$address" --rtt 100 --jitter 10 --loss 2)
bots=("$bin/tilewire-bot" "${join[@]}" --brain play)
has_display() { [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; }
start_seven_bots() {
  "${bots[@]}" --count 7 --json >/dev/null 2>&1 &
  started+=($!)
}

echo "Play in a browser at $link"
if [[ -f $build/share/tilewire/web/index.html ]]; then
  if has_display && command -v xdg-open >/dev/null; then
    # xdg-open may become the browser, which must outlive the demo and its Ctrl-C.
    setsid --fork xdg-open "$link" </dev/null >/dev/null 2>&1
  fi
  if [[ -t 0 && -t 1 ]]; then
    start_seven_bots
    read -r -p "7 bots play $1 there, at 100 ms round trip and 2% loss. Enter ends it. " || true
    exit
  fi
else
  echo "The web player is not built, so that page only says how to get it."
  if [[ -x $bin/tilewire-view ]] && has_display; then
    echo "You and 7 bots play $1 on $address, at 100 ms round trip and 2% loss. Esc ends it."
    start_seven_bots
    "$bin/tilewire-view" "${join[@]}" --name "${USER:-you}" 2>"$scratch/view" && exit
    cat "$scratch/view" >&2
    # DISPLAY is often set where nothing answers to it, as in a container.
    grep -q display "$scratch/view" || exit 1
    kill "${started[1]}"
    wait "${started[1]}" || true
    unset 'started[1]'
  fi
fi

echo "8 bots play $1 on $address for 20 s, at 100 ms round trip and 2% loss."
"${bots[@]}" --count 8 --seconds 20
