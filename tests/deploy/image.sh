#!/usr/bin/env bash
# Runs the image under podman as docs/deploy.md says, plays through its published ports, and stops it.
# shellcheck source=tests/deploy/podman.sh
source "$(dirname "$0")/podman.sh"

# inside SHELL_COMMAND
inside() { podman exec server sh -c "$1"; }

check_contents() {
  # shellcheck disable=SC2016  # It is for the shell inside.
  check "the image has no compiler" inside 'test -z "$(find /usr/bin -name "*g++*" -o -name "*gcc*" -o -name cmake)"'
  check "it has the public certificate authorities" inside 'grep -q CERTIFICATE /usr/lib/ssl/cert.pem'
  check "the server is PID 1" inside 'grep -qx tilewire-server /proc/1/comm'
  check "it runs as user 10001" inside 'grep -qE "^Uid:\s10001\s" /proc/1/status'
}

check_metrics() {
  curl --silent --noproxy '*' 127.0.0.1:9777/metrics >"$scratch/metrics"
  check "promtool accepts the metrics" promtool check metrics <"$scratch/metrics"
  grep -o 'tilewire_[a-z_]*' deploy/monitoring/dashboard.json | while read -r metric; do
    grep -q "^${metric}[ {]" "$scratch/metrics" || fail "the dashboard shows $metric, which the server lacks"
  done
}

check_drain() {
  bots --count 8 --name late >/dev/null 2>"$scratch/goodbye" &
  started+=($!)
  eventually have_joined server 24
  podman stop server >/dev/null &
  started+=($!)
  check "stopping it makes /readyz answer 503" eventually answers /readyz 503
  check "it stays healthy while it drains" answers /healthz 200
  check "it exits with 0 before it would be killed" test "$(podman wait server)" = 0
  check "the bots were told why" eventually grep '8 of 8: .*(shutting_down)' "$scratch/goodbye"
  check "the recordings are in their volume" \
    test -n "$(find "$(podman volume inspect --format '{{.Mountpoint}}' recordings)" -type f -size +0)"
}

# Makes a game with the image's `new`, and plays it from a mounted folder.
check_lua_game() {
  local game=$scratch/game
  mkdir "$game"
  chmod 777 "$scratch" "$game"
  local mounted=(--no-healthcheck -v "$game:/game" localhost/tilewire)
  check "it writes a new game" quietly podman run --rm "${mounted[@]}" new /game
  check "it runs the game's tests" quietly podman run --rm "${mounted[@]}" test /game
  podman rm server >/dev/null
  check "it serves the game in Lua" quietly podman run --detach --name server --read-only \
    -p 7777:7777/tcp -p 7777:7777/udp -p 127.0.0.1:9777:9777 "${mounted[@]}" serve /game
  eventually answers /healthz 200
  check_play udp 10
  podman kill --signal HUP server >/dev/null
  check "SIGHUP reloads it" eventually has_reloaded
}

has_reloaded() { podman logs server 2>&1 | grep '"reloaded"'; }

# The tutorial's command runs as it is typed, with podman in the place of Docker.
docker() { podman "$@"; }

check_tutorial() {
  local typed
  typed=$(block docs/tutorial.md sh 'docker run')
  podman rm --force --time 0 server >/dev/null
  cp -r examples/soccer "$scratch"
  chmod -R a+rX "$scratch/soccer"
  (cd "$scratch" && check "the tutorial's container starts" quietly eval "$typed")
  check "it serves the web player" eventually serves_web_player
  check "it serves the tutorial's game" grep -q '"runner"' <(curl --silent --noproxy '*' 127.0.0.1:7777/game)
  check "bots play it on UDP" quietly bots --count 2 --transport udp --seconds 2
}

run_image() {
  start_podman
  podman run --rm --no-healthcheck localhost/tilewire health 2>"$scratch/health" || true
  check "the health check fails with no server" grep -q 'nothing answers' "$scratch/health"
  podman volume rm --force recordings >/dev/null
  check "the container starts" quietly podman run --detach --name server --read-only \
    -p 7777:7777/tcp -p 7777:7777/udp -p 127.0.0.1:9777:9777 \
    -v recordings:/recordings -e TILEWIRE_RECORD=/recordings localhost/tilewire
  check "the health check passes" eventually podman healthcheck run server
  check_contents
  check "the API is closed without a token" answers /v1/matches 401
  check "it serves the web player" serves_web_player
  check_play udp 10
  check_play tcp 10
  check_metrics
  check_drain
  check_lua_game
  check_tutorial
}

prepare_and_run() {
  need_podman
  get_promtool
  offline run_image
}

"${@:-prepare_and_run}"
