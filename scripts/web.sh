# shellcheck shell=bash
# Builds what runs in a browser: the client as WebAssembly, and the TypeScript around it. It needs packages.sh.
# shellcheck disable=SC2154  # packages.sh sets those variables.

# Older versions have no std::ranges.
oldest_emscripten=3.1.69
oldest_node=20.19

# is_at_least VERSION OLDEST
is_at_least() { [[ -n $1 ]] && printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet; }

# apt_offers PACKAGE OLDEST
apt_offers() {
  command -v apt-cache >/dev/null &&
    is_at_least "$(apt-cache policy "$1" | sed -n 's/^ *Candidate: \([0-9]*:\)\?\([0-9.]*\).*/\2/p')" "$2"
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
  PATH=$tool_cache/emscripten/lib/emscripten-4.0.9:$PATH
  export EM_BINARYEN_ROOT=$tool_cache/binaryen
}

find_node() {
  if command -v npm >/dev/null && is_at_least "$(node -p process.versions.node)" $oldest_node; then return; fi
  if apt_offers nodejs $oldest_node; then
    need nodejs npm
    return
  fi
  conda_install node 'nodejs>=22' || return
  PATH=$tool_cache/node/bin:$PATH
}

find_web_tools() {
  need python3
  find_emscripten && find_node
}

install_node_packages() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --loglevel=error >/dev/null
}

# build_wasm TARGET...: builds in build/wasm.
build_wasm() {
  fetch_sources "${bundled_sources[@]}" mbedtls
  # Emscripten keeps its compiled system libraries here.
  EM_CACHE=${EM_CACHE:-$tool_cache/emscripten-cache-$(emcc -dumpversion)}
  # Debian's Emscripten comes with a cache that may not be added to.
  export EM_CACHE EM_FROZEN_CACHE=
  is_configured build/wasm ||
    emcmake cmake --fresh --preset wasm -DTILEWIRE_LIBRARY_SOURCES="$(sources_folder)" -DTILEWIRE_WERROR="${CI:-OFF}" \
      --log-level=WARNING >/dev/null
  cmake --build build/wasm --parallel "$(nproc)" --target "$@"
}

# Leaves the package @tilewire/client in client-sdk/js, and the files that the server serves in build/share.
build_web() {
  build_wasm tilewire_wasm
  install_node_packages
  npm run --silent build
}
