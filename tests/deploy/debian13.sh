#!/usr/bin/env bash
# Builds the checkout on Debian 13 with warnings as errors, and runs the tests there. The Debian, its build folder and
# its ccache stay in build/deploy/debian13, so a second run compiles only what has changed.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"
root=$kept/debian13

inside() { env -i HOME=/root PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 "$(command -v chroot)" "$root" "$@"; }

# It runs in a mount namespace of its own, so these mounts end with it.
build_and_test() {
  local shared=${TILEWIRE_SHARED_DIR:-../shared} environment=(CI=true)
  mkdir -p "$root"/{source,build,shared}
  prepare_root "$root"
  mount --rbind /dev "$root/dev"
  mount --bind -o ro "$PWD" "$root/source"
  mount --bind "$root/build" "$root/source/build"
  # The tests that read other projects' files are skipped without this.
  if [[ -d $shared ]]; then
    mount --bind -o ro "$shared" "$root/shared"
    environment+=(TILEWIRE_SHARED_DIR=/shared)
  fi
  check "it builds without a warning on Debian 13, and the tests pass" \
    inside env "${environment[@]}" /source/dev test
}

install_and_test() {
  bootstrap trixie "$root"
  cp scripts/packages.sh "$root"
  # shellcheck disable=SC2016  # It is for the shell inside.
  check "the build's packages install on Debian 13" \
    quietly inside bash -ec 'source /packages.sh; need "${build_packages[@]}"'
  offline build_and_test
}

"${@:-install_and_test}"
