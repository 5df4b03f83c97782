#!/usr/bin/env bash
# Runs ./dev demo in a terminal on three bare systems, as a newcomer does, and says how long the link takes.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"

# enter ROOT COMMAND...: call it in a mount namespace of its own, so that these mounts end with it.
enter() {
  prepare_root "$1"
  mount --rbind /dev "$1/dev"
  # The Node of conda-forge must trust the same authorities as this machine's, if its packages come through a cache.
  env -i HOME=/root PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 \
    ${NODE_EXTRA_CA_CERTS:+NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt} "$(command -v chroot)" "$@"
}

# bare_system SUITE: makes $root, with nothing in it but this checkout's last commit.
bare_system() {
  root=$scratch/root
  bootstrap "$1" "$kept/base-$1"
  rm -rf --one-file-system "$root"
  cp -a "$kept/base-$1" "$root"
  git archive --prefix=source/ HEAD | tar -x -C "$root"
}

# start_demo NAME: returns once it has printed its link. A line written to the descriptor $keyboard ends it.
start_demo() {
  local began=$SECONDS
  rm -f "$scratch/keyboard"
  mkfifo "$scratch/keyboard"
  exec {keyboard}<>"$scratch/keyboard"
  unshare --mount -- "$0" enter "$root" script --quiet --return --command '/source/dev demo' /dev/null \
    <"$scratch/keyboard" >"$scratch/terminal" 2>&1 &
  started+=($!)
  until link=$(grep -soaP 'Play in a browser at \K\S+' "$scratch/terminal"); do
    kill -0 "${started[-1]}" 2>/dev/null || { tail -n 40 "$scratch/terminal" >&2 && fail "$1: the demo ended early"; }
    sleep 1
  done
  echo "ok: $1: the link came after $((SECONDS - began)) s"
}

end_demo() {
  echo >&"$keyboard"
  check "the demo ends cleanly" wait "${started[-1]}"
}

debian13() {
  bare_system trixie
  start_demo "Debian 13"
  check "two browsers play there" two_players "$link"
  end_demo
}

debian12_with_micromamba() {
  bare_system bookworm
  cp "$(command -v micromamba)" "$root/usr/local/bin" || fail "this step needs micromamba"
  start_demo "Debian 12 with micromamba"
  check "two browsers play there" two_players "$link"
  end_demo
}

debian12() {
  bare_system bookworm
  start_demo "Debian 12"
  check "the link says what is missing" grep -q micromamba <(curl --silent --noproxy '*' "$link")
  end_demo
  check "the terminal says so too" grep -q 'install micromamba' "$scratch/terminal"
  check "its bots have played" grep -q 'bots play tanks' "$scratch/terminal"
  check "it has the native viewer" quietly chroot "$root" /source/build/bin/tilewire-view --version
}

# try SYSTEM...
try() {
  need curl
  prepare_browsers
  for system; do "$system"; done
}

(($# > 0)) || set -- try debian13 debian12_with_micromamba debian12
"$@"
