#!/usr/bin/env bash
# Builds the examples outside the checkout, with FetchContent from a git URL of its last commit, and plays them.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"

# build_example NAME [CMAKE FLAG...]
build_example() {
  quietly cmake -S "$scratch/examples/$1" -B "$scratch/$1" -G Ninja -DTILEWIRE_GIT_URL="file://$scratch/tilewire.git" \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "${@:2}" &&
    CCACHE_BASEDIR=$scratch quietly cmake --build "$scratch/$1" --parallel "$(nproc)"
}

fetch_and_build() {
  need "${server_packages[@]}" ccache git
  git init --quiet --bare --initial-branch main "$scratch/tilewire.git"
  git push --quiet "$scratch/tilewire.git" HEAD:refs/heads/main
  cp -r examples maps/sandbox "$scratch"
  check "the client example builds through FetchContent, with the server's libraries hidden" \
    build_example client -DCMAKE_DISABLE_FIND_PACKAGE_{spdlog,pugixml,tomlplusplus,CLI11,cpp-jwt,nlohmann_json,GTest}=ON
  check "the dash example builds through FetchContent" build_example dash
  offline play_examples "$scratch"
}

"${@:-fetch_and_build}"
