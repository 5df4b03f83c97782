#!/usr/bin/env bash
# Compares the web player's pictures of public maps with Tiled's. Run it as `./dev test-maps [NAME...]`.
# It needs Debian 13's Tiled, which on any other system it installs in build/deploy/tiled, as root.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/../deploy/common.sh"

export TILED_ROOT=/
if [[ $(host_suite) == trixie ]]; then
  need tiled
else
  TILED_ROOT=$kept/tiled
  bootstrap trixie "$TILED_ROOT"
  cp scripts/packages.sh "$TILED_ROOT"
  quietly env -i PATH=/usr/sbin:/usr/bin "$(command -v chroot)" "$TILED_ROOT" bash -ec 'source /packages.sh; need tiled'
fi
tests/browser/isolated.sh node tests/maps/compare.js "$@"
