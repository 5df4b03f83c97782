# shellcheck shell=bash
# Runs the image that image.sh has built, under podman. Its functions are for a script that is `offline`, so the
# containers' bridge and published ports exist only in that script's own network.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
store=$kept/images

# A process that must be stopped later is started with this, since a function in the background hides its id.
podman_command=(
  "$(type -P podman || true)" --root "$store/root" --runroot "$store/run" --tmpdir "$scratch/podman"
  --storage-driver vfs --network-config-dir "$scratch/networks"
)
podman() { "${podman_command[@]}" "$@"; }

# Installs podman, and builds the image if no step has yet.
need_podman() {
  need podman runc netavark aardvark-dns iptables curl jq
  buildah inspect --type image localhost/tilewire >/dev/null 2>&1 || tests/deploy/build.sh
}

# These settings need no systemd, and also work when this machine is itself a container.
start_podman() {
  export CONTAINERS_CONF=$scratch/containers.conf DISABLE_HC_SYSTEMD=true
  cat >"$CONTAINERS_CONF" <<'TOML'
[containers]
default_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]
log_driver = "k8s-file"
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "file"
[network]
network_backend = "netavark"
TOML
  trap 'podman rm --all --force --volumes --time 0 >/dev/null; finish' EXIT
}

status_of() { curl --silent --noproxy '*' --output /dev/null --write-out '%{http_code}' "127.0.0.1:9777$1"; }
answers() { [[ $(status_of "$1") == "$2" ]]; }

# have_joined CONTAINER COUNT: true if the server's log shows that many joins.
have_joined() { (($(podman logs "$1" 2>&1 | grep -c '"message":"player joined"') == $2)); }

# bots FLAG...: runs the image's bots outside the server's network, so that they use the published ports.
bots() {
  podman run --rm --network host --entrypoint tilewire-bot --no-healthcheck localhost/tilewire \
    --connect 127.0.0.1:7777 --brain play "$@"
}

# check_play TRANSPORT SECONDS
check_play() {
  bots --count 8 --transport "$1" --seconds "$2" --json | tee "$scratch/figures"
  check "8 bots play through the published $1 port" \
    quietly jq -e ".$1 == 8 and .dropped == 0 and .snapshots > 0 and .contact_events > 0" "$scratch/figures"
}
