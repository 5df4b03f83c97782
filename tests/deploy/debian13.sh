#!/usr/bin/env bash
# Builds a copy of the checkout on Debian 13 with warnings as errors, and runs the README's demo and tests there. The
# Debian, its build folder and its ccache stay in build/deploy/debian13, so a second run compiles only what has changed.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/clients.sh
source scripts/clients.sh
root=$kept/debian13

# in_debian COMMANDS: runs them in the copy. Call it in a mount namespace of its own, so that these mounts end with it.
in_debian() {
  local shared=${TILEWIRE_SHARED_DIR:-../shared} environment=(HOME=/root PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 CI=true)
  # A test can have mounts of its own only if the root is a mount point, as it is in a container.
  mount --bind "$root" "$root"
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
  env -i "${environment[@]}" "$(command -v chroot)" "$root" bash -ec "cd /source; $1"
}

build_and_test() {
  local typed
  typed=$(block README.md sh './dev demo')
  bootstrap trixie "$root"
  need rsync
  conda_install dotnet "$dotnet_package" || fail "install micromamba, to get .NET from conda-forge"
  rsync --archive --delete --exclude=.git --filter=':- .gitignore' ./ "$root/source"
  # Only the build has a network, to install what it needs. With --show-only, ctest runs no test.
  check "it builds without a warning on Debian 13" quietly unshare --mount -- "$0" in_debian './dev test --show-only'
  check "the README's demo plays there, and its tests pass" offline in_debian "$typed" </dev/null
}

"${@:-build_and_test}"
