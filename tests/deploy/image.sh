#!/usr/bin/env bash
# Builds the Dockerfile with buildah, and runs the image as an engine would: its own command, as PID 1 and as its
# own user, on a read-only file system.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"

status_of() { curl --silent --noproxy '*' --output /dev/null --write-out '%{http_code}' "localhost:9777$1"; }
answers() { [[ $(status_of "$1") == "$2" ]]; }

# run_image ROOT CONFIG
run_image() {
  local root=$1 config=$2 environment command health enter server
  mapfile -t environment < <(jq -r '.Env[]' "$config")
  mapfile -t command < <(jq -r '.Entrypoint[], .Cmd[]' "$config")
  mapfile -t health < <(jq -r '.Healthcheck.Test[1:][]' "$config")
  enter=(env -i "${environment[@]}" "$(command -v chroot)" --userspec="$(jq -r .User "$config")" "$root")
  mount --bind "$root" "$root"
  prepare_root "$root"
  mount -o remount,bind,ro "$root"

  check "the image has no compiler" test -z "$(find "$root/usr/bin" -name '*g++*' -o -name '*gcc*' -o -name cmake)"
  ! "${enter[@]}" "${health[@]}" 2>/dev/null || fail "the health check passes with no server"
  unshare --pid --kill-child --mount-proc="$root/proc" "${enter[@]}" "${command[@]}" >"$scratch/out" 2>"$scratch/log" &
  started+=($!)
  check "the health check passes" eventually "${enter[@]}" "${health[@]}"
  server=$(pgrep -P "${started[0]}")
  started+=("$server")
  check "the server is PID 1" grep -qE '^NSpid:.*\s1$' "/proc/$server/status"
  check "it runs as user 10001" grep -qE '^Uid:\s10001\s' "/proc/$server/status"
  check "the API is closed without a token" answers /v1/matches 401

  local bots=("${enter[@]}" tilewire-bot --connect localhost:7777 --count 8 --brain play)
  "${bots[@]}" --seconds 20 --json | tee "$scratch/figures"
  check "8 bots played a match on UDP" quietly jq -e '.udp == 8 and .dropped == 0 and .contact_events > 0' "$scratch/figures"

  curl --silent --noproxy '*' localhost:9777/metrics >"$scratch/metrics"
  check "promtool accepts the metrics" promtool check metrics <"$scratch/metrics"
  grep -o 'tilewire_[a-z_]*' deploy/monitoring/dashboard.json | while read -r metric; do
    grep -q "^${metric}[ {]" "$scratch/metrics" || fail "the dashboard shows $metric, which the server lacks"
  done

  "${bots[@]}" --name late >/dev/null 2>"$scratch/goodbye" &
  started+=($!)
  eventually jq -es '[.[] | select(.message == "player joined")] | length == 16' "$scratch/log"
  kill -TERM "$server"
  check "SIGTERM makes /readyz answer 503" eventually answers /readyz 503
  check "it stays healthy while it drains" "${enter[@]}" "${health[@]}"
  check "it exits with 0" wait "${started[0]}"
  check "the bots were told why" eventually grep '8 of 8: .*(shutting_down)' "$scratch/goodbye"
}

build_image() {
  need curl jq procps
  get_promtool
  make_base trixie
  echo "Building the image, which takes a few minutes"
  check "the Dockerfile builds" quietly buildah build --pull-never --isolation chroot --format docker \
    --build-arg BASE=localhost/base --tag localhost/tilewire .
  buildah inspect --type image localhost/tilewire | jq .Docker.config >"$scratch/config"
  offline run_image "$(buildah mount "$(buildah from --pull-never localhost/tilewire)")" "$scratch/config"
}

"${@:-build_image}"
