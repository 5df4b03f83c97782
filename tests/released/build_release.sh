#!/usr/bin/env bash
# usage: tests/released/build_release.sh COMMIT DEBIAN_VERSION FOLDER
# Builds a release from the git history. FOLDER/source gets its files. FOLDER/install gets its server, bot and
# libraries, and appears only when all has gone well.
set -euo pipefail
commit=$1
debian=$2
folder=$(realpath --canonicalize-missing "$3")
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

refuse() {
  printf '%s\n' "$@" "\`./dev test-released quick\` runs the checks that do not need the release itself." >&2
  exit 1
}

git cat-file -e "$commit^{commit}" 2>/dev/null ||
  refuse "This checkout does not have the release's commit, $commit." \
    "If it is a shallow clone, run: git fetch --unshallow"
# shellcheck source=/dev/null
system=$(source /etc/os-release && echo "$ID ${VERSION_ID:-}") || system=unknown
[[ $system == "debian $debian" ]] ||
  refuse "The release compiles only on Debian $debian, and this system is: $system."

echo "Building the release in $folder. This takes some minutes, and is done only once." >&2
rm -rf "$folder/source" "$folder/unfinished"
mkdir -p "$folder/source"
git archive "$commit" | tar --extract --directory "$folder/source"
cd "$folder/source"

# This is the release's own list, since it may need packages that today's code does not.
# shellcheck source=scripts/packages.sh
source scripts/packages.sh
need "${server_packages[@]}" ccache

cmake --preset default -DTILEWIRE_VIEWER=OFF -DTILEWIRE_TESTS=OFF --log-level=WARNING >/dev/null
cmake --build build --parallel "$(nproc)"
cmake --install build --prefix "$folder/unfinished" >/dev/null
rm -r build
mv "$folder/unfinished" "$folder/install"
