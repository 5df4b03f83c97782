# shellcheck shell=bash
# The packages that Tilewire is built from, and a function that installs them. Debian 12 and 13 use the same names.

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
