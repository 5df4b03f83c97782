#!/usr/bin/env bash
# Starts deploy/compose.yaml with Docker Compose, which talks to a podman service of this script's own. The profile
# `monitoring` is not started, because its images would have to be downloaded.
# shellcheck source=tests/deploy/podman.sh
source "$(dirname "$0")/podman.sh"
compose_file=$PWD/deploy/compose.yaml
server=tilewire-server-1

compose() { DOCKER_HOST=unix://$scratch/podman.sock docker-compose --file "$compose_file" "$@"; }

# Podman leaves the timer of a health check to systemd, so this runs the check until Compose has seen it pass.
up() {
  compose up --detach --no-build --pull never "$@" &
  local up=$!
  while kill -0 $up 2>/dev/null; do
    podman healthcheck run $server >/dev/null 2>&1 || true
    sleep 0.5
  done
  wait $up
}

serves() { podman logs $server 2>&1 | grep "\"game\":\"$1\"" >/dev/null; }

# check_own_game FOLDER: Compose runs in the scratch folder, where FOLDER is a path to `games`.
check_own_game() (
  cd "$scratch"
  TILEWIRE_GAMES=$1 TILEWIRE_GAME=/games/mine check "Compose mounts $1" quietly up server
  check "the server plays a game from it" eventually serves mine
  quietly compose down
)

run_compose() {
  start_podman
  "${podman_command[@]}" system service --time 0 "unix://$scratch/podman.sock" >"$scratch/service.log" 2>&1 &
  started+=($!)
  eventually compose ps

  check "Compose starts the server, and the bots once it is healthy" quietly up
  check "the 7 bots find the server by its name" eventually have_joined $server 7
  check "the shipped games are at /games, read-only" \
    podman exec $server sh -c 'test -f /games/tanks/game.toml && grep -qE " /games \S+ ro," /proc/mounts'
  check "the store is in its volume" podman exec $server test -s /data/tilewire.db
  check_play udp 5
  check_play tcp 5
  check "Compose stops both" quietly compose stop
  check "the server exits with 0" test "$(podman wait $server)" = 0
  quietly compose down

  mkdir "$scratch/games"
  cp -r maps/sandbox "$scratch/games/mine"
  check_own_game "$scratch/games"
  check_own_game ./games
}

prepare_and_run() {
  need_podman
  conda_tool docker-compose docker-compose
  offline run_compose
}

"${@:-prepare_and_run}"
