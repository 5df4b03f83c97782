# shellcheck shell=bash
# The packages that Tilewire is built from, and the functions that get them. Debian 12 and 13 use the same names.

client_packages=(
  g++ cmake ninja-build pkg-config
  libasio-dev libbox2d-dev libfmt-dev libpolyclipping-dev libprotobuf-dev protobuf-compiler libssl-dev libzstd-dev
  liblua5.4-dev libutfcpp-dev
)
server_packages=(
  "${client_packages[@]}"
  libcli11-dev libcpp-jwt-dev libpugixml-dev libspdlog-dev libtomlplusplus-dev nlohmann-json3-dev zlib1g-dev
  libhttp-parser-dev libpq-dev libqrencode-dev libsqlite3-dev libwslay-dev prometheus-cpp-dev
)
# shellcheck disable=SC2034  # The scripts that source this file use it.
build_packages=(
  "${server_packages[@]}" ccache
  libsdl2-dev libsdl2-image-dev libimgui-dev
  libbenchmark-dev libcpp-httplib-dev libgtest-dev librapidcheck-dev openssl
)
# shellcheck disable=SC2034
browser_test_packages=(chromium firefox-esr nginx-light iproute2 nftables fonts-dejavu-core xvfb libegl1 libgl1-mesa-dri)

# shellcheck disable=SC2034
store_test_packages=(postgresql)

# The source packages of the libraries that are compiled into libtilewire, tilewire.dll and tilewire.wasm.
# shellcheck disable=SC2034
bundled_sources=(box2d fmtlib libpolyclipping libzstd lua5.4 protobuf)

# Tools and sources that every checkout can share.
tool_cache=${XDG_CACHE_HOME:-$HOME/.cache}/tilewire

# Prints the codename of this machine's Debian, such as bookworm.
host_suite() { sed -n 's/^VERSION_CODENAME=//p' /etc/os-release; }

# need PACKAGE...
need() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt, so install what it calls these Debian packages: $*" >&2
    return
  fi
  local package missing=()
  for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  local as_root=()
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing${as_root:+ with sudo}: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# conda_install FOLDER PACKAGE...: installs the packages into that folder of the cache, unless it is there.
conda_install() {
  [[ ! -d $tool_cache/$1/conda-meta ]] || return 0
  command -v micromamba >/dev/null || return 1
  need ca-certificates
  echo "Installing from conda-forge into $tool_cache/$1: ${*:2}" >&2
  micromamba create --yes --quiet --prefix "$tool_cache/$1" --channel conda-forge "${@:2}" >/dev/null
}

# An upgrade of one of these packages gives a new folder, so the sources are fetched again, with their fixes.
sources_folder() {
  local versions
  versions=$(dpkg-query -W lib{box2d,fmt,lua5.4,polyclipping,protobuf,ssl,zstd}-dev 2>/dev/null | cksum)
  echo "$tool_cache/sources-$(host_suite)-${versions%% *}"
}

# is_configured BUILD_FOLDER: whether CMake has set it up with today's sources.
is_configured() { [[ -f $1/build.ninja ]] && grep -qF "=$(sources_folder)" "$1/CMakeCache.txt"; }

# fetch_sources PACKAGE...: unpacks each source package into a folder of its own name. They come from this system's
# own mirror, so they match its headers and its protoc. apt gets lists of its own, and the system's are left alone.
fetch_sources() {
  local folder work package absent=()
  folder=$(sources_folder)
  for package; do [[ -d $folder/$package ]] || absent+=("$package"); done
  ((${#absent[@]} > 0)) || return 0
  need dpkg-dev
  echo "Fetching Debian's sources into $folder: ${absent[*]}" >&2
  mkdir -p "$folder"
  work=$(mktemp -d "$tool_cache/fetching.XXXXXX")
  mkdir -p "$work/lists/partial" "$work/sources"
  # shellcheck disable=SC2016  # The $() is apt's.
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' |
    grep -F " $(host_suite)" | sort -u >"$work/sources.list"
  local apt=(
    apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)"
  )
  "${apt[@]}" update
  (cd "$work" && "${apt[@]}" source --download-only --only-source "${absent[@]}" >/dev/null)
  for package in "${absent[@]}"; do
    dpkg-source --no-check --no-copy --extract "$work/${package}_"*.dsc "$work/sources/$package" >/dev/null
    mv "$work/sources/$package" "$folder"
  done
  rm -r "$work"
}
