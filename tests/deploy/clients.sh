#!/usr/bin/env bash
# Runs the small clients of docs/clients.md from their packages, on a bare Debian with none of our build packages.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/clients.sh
source scripts/clients.sh

has_walked() { (($(grep -E '^[0-9.]+ [0-9]+$' "$scratch/printed" | sort -u | wc -l) > 3)); }

# walks ROOT COMMAND...: the command joins a server of this checkout, walks, and ends with its match.
walks() {
  build/bin/tilewire-server serve tanks >/dev/null 2>&1 &
  started+=($!)
  eventually build/bin/tilewire-server health
  env -i PATH="$PATH" DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 chroot --userspec=65534:65534 "$@" >"$scratch/printed" &
  started+=($!)
  eventually has_walked || return
  curl --silent --fail --noproxy '*' --request DELETE --output /dev/null 127.0.0.1:9777/v1/matches/match-1
  wait "${started[-1]}" || return
  kill "${started[-2]}"
  wait "${started[-2]}"
}

# play ROOT DOTNET_FOLDER
play() {
  prepare_root "$1"
  mount --bind /dev "$1/dev"
  check "the C client plays" walks "$1" stdbuf -oL /project/c/main
  check "the Python client plays" walks "$1" /project/venv/bin/python -u /project/main.py

  # The SDK is the user's own, and comes from outside Debian.
  mkdir "$1/dotnet"
  mount --bind -o ro "$2/../.." "$1/dotnet"
  check "a new C# project takes the package" quietly chroot "$1" env PATH=/dotnet/lib/dotnet:/usr/bin \
    DOTNET_ROOT=/dotnet/lib/dotnet sh -ec '
    mkdir /project/csharp; cd /project/csharp
    dotnet new console --name game --output . --no-restore --no-update-check; cp ../Program.cs .
    dotnet add package Tilewire.Client --source /project; dotnet build --no-restore --output out'
  check "the C# client plays" walks "$1" /dotnet/lib/dotnet/dotnet /project/csharp/out/game.dll
}

install_and_build() {
  need curl
  need_dotnet
  check "the packages build" quietly ./dev package c python csharp
  check "the server builds" quietly ./dev build
  bootstrap "$(host_suite)" "$kept/base-$(host_suite)"
  local root=$scratch/root
  cp -a "$kept/base-$(host_suite)" "$root"
  mkdir "$root/project"
  cp build/packages/{tilewire-c-*.tar.gz,*linux*.whl,*.nupkg} "$root/project"
  block docs/clients.md c >"$root/project/main.c"
  block docs/clients.md python >"$root/project/main.py"
  block docs/clients.md csharp >"$root/project/Program.cs"

  # shellcheck disable=SC2016  # It is for the shell inside.
  check "a C program and a Python environment take their packages" quietly chroot "$root" sh -ec '
    apt-get update; apt-get install -y --no-install-recommends gcc libc6-dev pkgconf python3-venv
    cd /project; python3 -m venv venv; venv/bin/pip install --no-index *.whl
    tar -xf *.tar.gz -C /usr/local --strip-components 1; ldconfig
    mkdir c; cc main.c $(pkg-config --cflags --libs tilewire) -o c/main'
  check "it has none of the libraries that Tilewire is built from" \
    test -z "$(find "$root/usr" -regex '.*/lib\(box2d\|fmt\|lua\|polyclipping\|protobuf\).*')"
  offline play "$root" "$(dirname "$(realpath "$(command -v dotnet)")")"
}

"${@:-install_and_build}"
