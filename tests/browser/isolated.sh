#!/usr/bin/env bash
# Runs a command in a network of its own, where it may change the firewall, and from which nothing leaves.
# No browser opens a data channel with only loopback, so there is a pair of interfaces. Firefox needs the route too.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin
if [[ ${1:-} != --inside ]]; then
  as_root=()
  ((EUID == 0)) || as_root=(--map-root-user)
  exec unshare "${as_root[@]}" --net -- "$0" --inside "$@"
fi
ip link set lo up
ip link add near type veth peer name far
ip address add 10.77.0.1/24 dev near
ip link set near up
ip link set far up
ip route add default via 10.77.0.2
exec env --unset=http_proxy --unset=https_proxy --unset=HTTP_PROXY --unset=HTTPS_PROXY "${@:2}"
