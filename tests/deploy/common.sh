# shellcheck shell=bash
# What the steps of ./dev test-deploy share. Sourcing it goes to the top of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh
# shellcheck source=scripts/web.sh
source scripts/web.sh

kept=$PWD/build/deploy
scratch=$(mktemp -d)
started=()
mkdir -p "$kept"

finish() {
  ((${#started[@]} == 0)) || kill -KILL "${started[@]}" 2>/dev/null || true
  wait 2>/dev/null
  rm -rf --one-file-system "$scratch"
}
trap finish EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# check WHAT COMMAND...
check() {
  "${@:2}" || fail "$1"
  echo "ok: $1"
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
  "$@" >"$scratch/output" 2>&1 || { tail -n 40 "$scratch/output" >&2 && return 1; }
}

# eventually COMMAND...
eventually() {
  for _ in {1..600}; do
    "$@" >/dev/null 2>&1 && return
    sleep 0.1
  done
  "$@"
}

# block PAGE LANGUAGE [START]: prints the page's first block of code in that language that starts with this text.
block() {
  awk -v fence="\`\`\`$2" -v start="${3:-}" '
    previous == fence && substr($0, 1, length(start)) == start { found = 1 }
    found && $0 == "```" { exit }
    found { print }
    { previous = $0 }
    END { exit !found }' "$1" || fail "$1 has no such block: ${*:2}"
}

# Runs the calling script's function in a network that has only loopback, so every port is free and none is open.
# offline FUNCTION [ARGUMENT...]
offline() {
  need iproute2
  unshare --net --mount -- bash -c 'ip link set lo up && exec "$@"' - "$0" "$@"
}

# conda_tool PROGRAM PACKAGE: puts it on the PATH.
conda_tool() {
  PATH=$PATH:$kept/$2/bin
  ! command -v "$1" >/dev/null || return 0
  command -v micromamba >/dev/null || fail "install $1, or micromamba to get it from conda-forge"
  quietly micromamba create -y -p "$kept/$2" -c conda-forge "$2"
}

# Puts it on the PATH. Installing its package would start a Prometheus too.
get_promtool() {
  PATH=$PATH:$kept/prometheus/usr/bin
  ! command -v promtool >/dev/null || return 0
  (cd "$scratch" && quietly apt-get download prometheus && dpkg-deb --extract prometheus_*.deb "$kept/prometheus")
}

# Whether the server on port 7777 has the web player, and the SDK that the player loads.
serves_web_player() {
  local file
  for file in player.js player.css tilewire.js tilewire.wasm; do
    curl --silent --fail --noproxy '*' --output /dev/null "127.0.0.1:7777/$file" || return
  done
  curl --silent --fail --noproxy '*' 127.0.0.1:7777/ | grep player.js >/dev/null
}

prepare_browsers() {
  need "${browser_test_packages[@]}"
  find_node || fail "this step needs Node $oldest_node or newer"
  install_node_packages
}

# two_players LINK
two_players() { TILEWIRE_LINK=$1 quietly node tests/deploy/two_players.js; }

# The folder of images and containers. They last for one step, unless the step chooses another folder.
store=$scratch/images

buildah() {
  command buildah --root "$store/root" --runroot "$store/run" --storage-driver vfs "$@"
}

# bootstrap SUITE FOLDER: puts a bare Debian in the folder, unless it exists. It uses this machine's mirror.
bootstrap() {
  ((EUID == 0)) || fail "this step needs root"
  [[ ! -d $2 ]] || return 0
  need debootstrap
  local mirror
  apt-get update -qq
  # shellcheck disable=SC2016  # The $() is apt's.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' "Release: $(host_suite)" | sed -n 1p)
  quietly debootstrap --variant=minbase "$1" "$scratch/base" "$mirror"
  find /etc/apt/apt.conf.d -name '99*' -exec cp {} "$scratch/base/etc/apt/apt.conf.d" \;
  # npm must trust the same certificate authorities there as here, if its packages come through a cache.
  [[ ! -d /usr/local/share/ca-certificates ]] || cp -r /usr/local/share/ca-certificates "$scratch/base/usr/local/share"
  rm -r "$scratch"/base/var/cache/apt/archives/*.deb
  mv "$scratch/base" "$2"
}

# make_base SUITE: makes the image localhost/base, a bare Debian of that suite.
make_base() {
  bootstrap "$1" "$kept/base-$1"
  need buildah
  local container
  container=$(buildah from scratch)
  quietly buildah add "$container" "$kept/base-$1" /
  quietly buildah commit --rm "$container" localhost/base
}

# prepare_root ROOT: adds /etc/hosts and /proc, as a container engine does.
prepare_root() {
  echo '127.0.0.1 localhost' >"$1/etc/hosts"
  mount -t proc proc "$1/proc"
}

# play_examples FOLDER RUNNER...: plays the example programs that were built there against their own server.
play_examples() {
  local built=$1
  shift
  "$@" "$built/dash/dash-server" serve "$built/examples/dash/game.toml" 2>/dev/null >"$scratch/listening" &
  started+=($!)
  eventually grep listening "$scratch/listening"
  check "dash-client plays against dash-server" "$@" "$built/dash/dash-client"
  kill "${started[-1]}"
  wait "${started[-1]}"

  "$@" "$built/dash/dash-server" serve "$built/sandbox" 2>/dev/null >"$scratch/listening" &
  started+=($!)
  eventually grep listening "$scratch/listening"
  check "walker plays" quietly "$@" "$built/client/walker"
}
