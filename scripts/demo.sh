#!/usr/bin/env bash
# demo.sh GAME: a server on loopback, whose bots fill the seats. It prints the game's link, and opens it where there
# is a display. With no terminal, client bots play over a link that is made bad on purpose, and it ends by itself.
set -euo pipefail
build=$(dirname "${BASH_SOURCE[0]}")/../build
bin=$build/bin
scratch=$(mktemp -d)
started=()
players=8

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

"$bin/tilewire-server" serve "$1" --bots $players --listen 127.0.0.1:0 --admin 127.0.0.1:0 \
  >"$scratch/out" 2>"$scratch/log" &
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
has_display() { [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; }
has_player=
[[ ! -f $build/share/tilewire/web/index.html ]] || has_player=yes

echo "Play in a browser at $link"
if [[ $has_player ]] && has_display && command -v xdg-open >/dev/null; then
  # xdg-open may become the browser, which must outlive the demo and its Ctrl-C.
  setsid --fork xdg-open "$link" </dev/null >/dev/null 2>&1
fi
if [[ $has_player && -t 0 && -t 1 ]]; then
  read -r -p "Bots fill your match of $1, and give their seats to friends. Enter ends it. " || true
  exit
fi
if [[ ! $has_player ]]; then
  echo "The web player is not built, so that page only says how to get it."
  if [[ -x $bin/tilewire-view ]] && has_display; then
    echo "You play $1 with bots on $address, at 100 ms round trip and 2% loss. Esc ends it."
    "$bin/tilewire-view" "${join[@]}" --name "${USER:-you}" 2>"$scratch/view" && exit
    cat "$scratch/view" >&2
    # DISPLAY is often set where nothing answers to it, as in a container.
    grep -q display "$scratch/view" || exit 1
  fi
fi

# The server's bots play only beside a client, and clients take their seats.
echo "$players bots play $1 on $address for 20 s, at 100 ms round trip and 2% loss."
"$bin/tilewire-bot" "${join[@]}" --brain play --count $players --seconds 20
