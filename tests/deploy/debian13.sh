#!/usr/bin/env bash
# Builds a copy of the checkout on Debian 13 with warnings as errors, and runs the tests there. The Debian, its build
# folder and its ccache stay in build/deploy/debian13, so a second run compiles only what has changed.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/clients.sh
source scripts/clients.sh
root=$kept/debian13

# dev_test [FLAG...]: runs ./dev test there. Call it in a mount namespace of its own, so that these mounts end with it.
dev_test() {
  local shared=${TILEWIRE_SHARED_DIR:-../shared} environment=(HOME=/root PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 CI=true)
  prepare_root "$root"
  mount --rbind /dev "$root/dev"
  # Debian has no .NET, so it gets the one from conda-forge where ./dev looks for that.
  mkdir -p "$root/root/.cache/tilewire/dotnet"
  mount --bind -o ro "$tool_cache/dotnet" "$root/root/.cache/tilewire/dotnet"
  # The tests that read other projects' files are skipped without this.
  if [[ -d $shared ]]; then
    mkdir -p "$root/shared"
    mount --bind -o ro "$shared" "$root/shared"
    environment+=(TILEWIRE_SHARED_DIR=/shared)
  fi
  env -i "${environment[@]}" "$(command -v chroot)" "$root" /source/dev test "$@"
}

build_and_test() {
  bootstrap trixie "$root"
  need rsync
  conda_install dotnet "$dotnet_package" || fail "install micromamba, to get .NET from conda-forge"
  rsync --archive --delete --exclude=.git --filter=':- .gitignore' ./ "$root/source"
  # Only the build has a network, to install what it needs. With --show-only, ctest runs no test.
  check "it builds without a warning on Debian 13" quietly unshare --mount -- "$0" dev_test --show-only
  check "the tests pass there" offline dev_test
}

"${@:-build_and_test}"
