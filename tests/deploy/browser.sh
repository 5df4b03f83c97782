#!/usr/bin/env bash
# Runs the image under podman, and plays each game in Chromium through its published ports, beside native bots.
# shellcheck source=tests/deploy/podman.sh
source "$(dirname "$0")/podman.sh"

play_games() {
  start_podman
  for game in tanks flags; do
    quietly podman run --detach --name server --read-only -p 7777:7777/tcp -p 7777:7777/udp -p 127.0.0.1:9777:9777 \
      -v "$PWD/tests/browser/page:/page:ro" -e TILEWIRE_WEB=/page -e TILEWIRE_GAME=$game localhost/tilewire
    eventually answers /readyz 200
    bots --count 3 >/dev/null 2>&1 &
    started+=($!)
    eventually have_joined server 3
    check "Chromium plays $game through the published ports" node --test-reporter=spec tests/deploy/browser.js
    quietly podman rm --all --force --time 0
  done
}

prepare_and_run() {
  need_podman
  prepare_browsers
  offline play_games
}

"${@:-prepare_and_run}"
