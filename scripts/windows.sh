# shellcheck shell=bash
# Cross-builds the client and the bot for Windows, with MinGW. It needs packages.sh.
# shellcheck disable=SC2154  # packages.sh sets those variables.

# shellcheck disable=SC2034  # The scripts that source this file use it.
windows_test_packages=(wine wine64 googletest)

# build_openssl FOLDER: installs a static OpenSSL for Windows there, unless it is there.
build_openssl() {
  [[ ! -d $1 ]] || return 0
  echo "Building OpenSSL for Windows into $1. This takes a few minutes, once." >&2
  local work
  work=$(mktemp -d "$tool_cache/openssl.XXXXXX")
  # It reads no configuration and loads no module, since any user could create the folders that it would look in.
  (
    cd "$work" &&
      "$(sources_folder)/openssl/Configure" mingw64 --cross-compile-prefix=x86_64-w64-mingw32- CC=gcc-posix -O2 \
        --prefix=/ --libdir=lib no-shared no-module no-engine no-autoload-config no-legacy no-tests no-ui-console &&
      make --jobs "$(nproc)" build_libs && make DESTDIR="$work/installed" install_dev
  ) >"$work/log" 2>&1 || { tail -n 30 "$work/log" >&2 && return 1; }
  mv "$work/installed" "$1"
  rm -r "$work"
}

# build_windows TARGET...: builds in build/windows.
build_windows() {
  need "${server_packages[@]}" ccache g++-mingw-w64-x86-64-posix make perl
  fetch_sources "${bundled_sources[@]}" openssl
  local openssl
  openssl=$(sources_folder)/openssl-for-windows
  build_openssl "$openssl"
  is_configured build/windows ||
    cmake --fresh --preset windows -DTILEWIRE_LIBRARY_SOURCES="$(sources_folder)" -DOPENSSL_ROOT_DIR="$openssl" \
      -DTILEWIRE_WERROR="${CI:-OFF}" --log-level=WARNING >/dev/null
  cmake --build build/windows --parallel "$(nproc)" --target "$@"
}
