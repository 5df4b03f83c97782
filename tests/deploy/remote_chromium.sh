#!/usr/bin/env bash
# Runs Chromium in a network of its own, as on another machine. It reaches its caller's network at 10.77.0.1, and has
# no route to the containers there, so it can use only their published ports.
set -euo pipefail
[[ ${1:-} == --inside ]] || exec unshare --net -- "$0" --inside "$@"
ip link set lo up
ip link add near type veth peer name far netns $PPID
nsenter --net=/proc/$PPID/ns/net sh -c 'ip address add 10.77.0.1/24 dev far && ip link set far up'
ip address add 10.77.0.3/24 dev near
ip link set near up
# Nothing has this address, but a browser looks for a default route.
ip route add default via 10.77.0.2
exec chromium --no-proxy-server "${@:2}"
