#!/usr/bin/env bash
# Installs the .deb on a bare Debian of this machine's version, plays there, and builds the examples against it.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"

# play ROOT
play() {
  local enter=(chroot --userspec=65534:65534 "$1")
  prepare_root "$1"
  "${enter[@]}" tilewire-server serve tanks >/dev/null 2>&1 &
  started+=($!)
  eventually "${enter[@]}" tilewire-server health
  check "the installed server serves tanks by name to the installed bots" \
    "${enter[@]}" tilewire-bot --count 8 --brain play --seconds 5 --json
  check "it serves the web player" serves_web_player
  kill "${started[-1]}"
  wait "${started[-1]}"
  play_examples /project "${enter[@]}"
}

# make_a_game ROOT
make_a_game() {
  local enter=(chroot --userspec=65534:65534 "$1") began=$SECONDS
  prepare_root "$1"
  check "the system has no compiler" "${enter[@]}" sh -c '! command -v cc c++ gcc clang emcc'
  quietly "${enter[@]}" tilewire-server new /tmp/my-game
  "${enter[@]}" tilewire-server dev /tmp/my-game >/dev/null 2>&1 &
  started+=($!)
  eventually serves_web_player
  check "two browsers play a new game" two_players http://127.0.0.1:7777/
  echo "ok: new, dev and two browsers playing took $((SECONDS - began)) s"
}

install_and_build() {
  need curl
  prepare_browsers
  check "the package builds" quietly ./dev package
  make_base "$(host_suite)"
  local container root inside
  container=$(buildah from --pull-never localhost/base)
  root=$(buildah mount "$container")
  inside=(quietly buildah run --isolation chroot "$container" sh -ec)
  mkdir "$root/project"
  cp -r build/tilewire_*.deb examples maps/sandbox "$root/project"

  check "it installs, and its programs start" "${inside[@]}" 'apt-get update
    apt-get install -y --no-install-recommends /project/*.deb
    tilewire-server check tanks; tilewire-bot --version; tilewire-view --version'
  offline make_a_game "$root"
  check "the client example builds with none of the server's libraries" "${inside[@]}" "
    apt-get install -y --no-install-recommends ${client_packages[*]}
    cmake -S /project/examples/client -B /project/client -G Ninja; cmake --build /project/client"
  # shellcheck disable=SC2016  # It is for the shell inside.
  check "the dash example builds with what the package recommends" "${inside[@]}" '
    apt-get install -y --no-install-recommends $(dpkg-deb -f /project/*.deb Recommends | tr -d ,)
    cmake -S /project/examples/dash -B /project/dash -G Ninja; cmake --build /project/dash'
  offline play "$root"
}

"${@:-install_and_build}"
