# shellcheck shell=bash
# Builds what runs in a browser: the client as WebAssembly, and the TypeScript around it. It needs packages.sh.

# Tools and sources that every checkout can share. Emscripten also keeps its compiled system libraries here.
web_cache=${XDG_CACHE_HOME:-$HOME/.cache}/tilewire
# Older versions have no std::ranges.
oldest_emscripten=3.1.69
oldest_node=20.19
# The Debian source packages of the libraries that are compiled to WebAssembly.
wasm_sources=(box2d fmtlib libpolyclipping libzstd lua5.4 mbedtls protobuf)

# is_at_least VERSION OLDEST
is_at_least() { [[ -n $1 ]] && printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet; }

# apt_offers PACKAGE OLDEST
apt_offers() {
  command -v apt-cache >/dev/null &&
    is_at_least "$(apt-cache policy "$1" | sed -n 's/^ *Candidate: \([0-9]*:\)\?\([0-9.]*\).*/\2/p')" "$2"
}

# conda_install FOLDER PACKAGE: installs the package into that folder of the cache, unless it is there.
conda_install() {
  [[ ! -d $web_cache/$1/bin ]] || return 0
  command -v micromamba >/dev/null || return 1
  echo "Installing from conda-forge into $web_cache/$1: $2" >&2
  micromamba create --yes --quiet --prefix "$web_cache/$1" --channel conda-forge "$2" >/dev/null
}

# Each of these two puts its tool on the PATH, or returns false. It tries the PATH, then apt, and then micromamba.
find_emscripten() {
  if command -v emcc >/dev/null && is_at_least "$(emcc -dumpversion)" $oldest_emscripten; then return; fi
  if apt_offers emscripten $oldest_emscripten; then
    need emscripten
    return
  fi
  # The Binaryen that conda-forge's Emscripten asks for fails at -Os, so a newer one goes beside it.
  conda_install emscripten emscripten=4.0.9 && conda_install binaryen binaryen=121 || return
  PATH=$web_cache/emscripten/lib/emscripten-4.0.9:$PATH
  export EM_BINARYEN_ROOT=$web_cache/binaryen
}

find_node() {
  if command -v npm >/dev/null && is_at_least "$(node -p process.versions.node)" $oldest_node; then return; fi
  if apt_offers nodejs $oldest_node; then
    need nodejs npm
    return
  fi
  conda_install node 'nodejs>=22' || return
  PATH=$web_cache/node/bin:$PATH
}

find_web_tools() {
  need python3 dpkg-dev
  find_emscripten && find_node
}

# Unpacks each source package into a folder of its own name. They come from this system's own mirror, so Protocol
# Buffers has the version of protoc. apt gets lists of its own for this, and the system's are left alone.
fetch_wasm_sources() {
  local folder=$1 work package
  local missing=()
  for package in "${wasm_sources[@]}"; do [[ -d $folder/$package ]] || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0
  echo "Fetching Debian's sources into $folder: ${missing[*]}" >&2
  mkdir -p "$folder"
  work=$(mktemp -d "$web_cache/fetching.XXXXXX")
  mkdir -p "$work/lists/partial" "$work/sources"
  # shellcheck disable=SC2016  # The $() is apt's.
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' |
    grep -F " $(host_suite) " | sort -u >"$work/sources.list"
  local apt=(
    apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)"
  )
  "${apt[@]}" update
  (cd "$work" && "${apt[@]}" source --download-only --only-source "${missing[@]}" >/dev/null)
  for package in "${missing[@]}"; do
    dpkg-source --no-check --no-copy --extract "$work/${package}_"*.dsc "$work/sources/$package" >/dev/null
    mv "$work/sources/$package" "$folder"
  done
  rm -r "$work"
}

install_node_packages() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --loglevel=error >/dev/null
}

# build_wasm TARGET...: builds in build/wasm.
build_wasm() {
  local sources
  sources=$web_cache/sources-$(host_suite)
  fetch_wasm_sources "$sources"
  EM_CACHE=${EM_CACHE:-$web_cache/emscripten-cache-$(emcc -dumpversion)}
  # Debian's Emscripten comes with a cache that may not be added to.
  export EM_CACHE EM_FROZEN_CACHE=
  [[ -f build/wasm/build.ninja ]] ||
    emcmake cmake --preset wasm -DTILEWIRE_WASM_SOURCES="$sources" -DTILEWIRE_WERROR="${CI:-OFF}" --log-level=WARNING >/dev/null
  cmake --build build/wasm --parallel "$(nproc)" --target "$@"
}

# Leaves the package @tilewire/client in client-sdk/js, and the files that the server serves in build/share.
build_web() {
  build_wasm tilewire_wasm
  install_node_packages
  npm run --silent build
}
