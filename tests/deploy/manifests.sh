#!/usr/bin/env bash
# Validates the compose file, and the Agones manifests against a real Kubernetes API server.
# AGONES_CRDS names a folder with Agones' CustomResourceDefinitions.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"
crds=${AGONES_CRDS:-${TILEWIRE_SHARED_DIR:-../shared}/agones/crds}

kubectl() {
  command kubectl --server https://127.0.0.1:6443 --insecure-skip-tls-verify --token test \
    --cache-dir "$scratch/cache" "$@"
}
dry_run() { kubectl create --namespace games --dry-run=server --validate=strict "$@"; }
refuses() { ! dry_run --filename - 2>/dev/null; }

start_api_server() {
  quietly openssl genrsa -out "$scratch/key" 2048
  echo 'test,test,test,system:masters' >"$scratch/tokens"
  etcd --data-dir "$scratch/etcd" >"$scratch/etcd.log" 2>&1 &
  started+=($!)
  kube-apiserver --etcd-servers http://127.0.0.1:2379 --bind-address 127.0.0.1 --advertise-address 192.0.2.1 \
    --endpoint-reconciler-type none --cert-dir "$scratch/certificates" --token-auth-file "$scratch/tokens" \
    --service-account-issuer test --service-account-key-file "$scratch/key" \
    --service-account-signing-key-file "$scratch/key" --service-cluster-ip-range 10.0.0.0/24 \
    --disable-admission-plugins ServiceAccount >"$scratch/api.log" 2>&1 &
  started+=($!)
  eventually kubectl get --raw /readyz
}

validate_manifests() {
  start_api_server
  quietly kubectl create --validate=false --filename "$crds"
  quietly kubectl wait --for condition=established crd --all
  quietly kubectl create namespace games
  quietly kubectl label namespace games pod-security.kubernetes.io/enforce=restricted

  check "the Fleet is valid" quietly dry_run --filename deploy/agones/fleet.yaml
  check "the autoscaler is valid" quietly dry_run --filename deploy/agones/autoscaler.yaml
  check "a misspelt Fleet is not" refuses < <(sed 's/portPolicy/portPolice/' deploy/agones/fleet.yaml)
  dry_run --filename deploy/agones/fleet.yaml --output json >"$scratch/fleet"
  jq '.spec.template.spec.template + {apiVersion: "v1", kind: "Pod"} | .metadata.name = "one"' \
    "$scratch/fleet" >"$scratch/pod"
  check "its Pod meets the restricted level" quietly dry_run --filename "$scratch/pod"
  check "one that may run as root does not" refuses < <(jq 'del(.spec.securityContext)' "$scratch/pod")

  # An allocation has no CRD, so it is only compared with the Fleet.
  kubectl patch --local --type merge --patch '{}' --filename deploy/agones/allocation.yaml --output json \
    >"$scratch/allocation"
  # shellcheck disable=SC2016  # The $ is jq's.
  check "the allocation names the Fleet and its counter" quietly jq -es '.[0] as $fleet | .[1].spec |
    all(.selectors[]; .matchLabels["agones.dev/fleet"] == $fleet.metadata.name) and
    all(.selectors[], .; (.counters | keys) == ($fleet.spec.template.spec.counters | keys))' \
    "$scratch/fleet" "$scratch/allocation"
  # shellcheck disable=SC2016  # The $ is jq's.
  check "it passes over the allocated servers that an update wants to remove" quietly jq -es '
    (.[0].spec.allocationOverflow.labels | keys) as $retiring |
    all(.[1].spec.selectors[]; any(.matchExpressions[]; .operator == "DoesNotExist" and (.key | IN($retiring[]))))' \
    "$scratch/fleet" "$scratch/allocation"
  check "the Fleet leaves its size to the autoscaler" quietly jq -e '.spec | has("replicas") | not' "$scratch/fleet"
}

validate_all() {
  [[ -d $crds ]] || fail "set AGONES_CRDS to a folder with Agones' CustomResourceDefinitions"
  need jq openssl
  conda_tool docker-compose docker-compose
  get_promtool
  conda_tool kube-apiserver kubernetes-server
  conda_tool kubectl kubernetes-client
  conda_tool etcd etcd

  check "the compose file is valid" docker-compose --file deploy/compose.yaml --profile monitoring config --quiet
  POSTGRES_PASSWORD=example check "so is the one with PostgreSQL" \
    docker-compose --file deploy/compose.yaml --file deploy/compose.postgres.yaml config --quiet
  check "so are Prometheus's settings" quietly promtool check config deploy/monitoring/prometheus.yaml
  jq '{groups: [{name: "panels", rules: [.panels[].targets[].expr] | to_entries |
       map({record: "query_\(.key)", expr: .value})}]}' deploy/monitoring/dashboard.json >"$scratch/queries"
  check "and the dashboard's queries" quietly promtool check rules "$scratch/queries"
  offline validate_manifests
}

"${@:-validate_all}"
