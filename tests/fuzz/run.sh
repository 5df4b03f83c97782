#!/usr/bin/env bash
# run.sh SECONDS TARGET: fuzzes one target. Its corpus stays in build-fuzz/, and a finding goes to tests/fuzz/findings/,
# where the tests replay it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
corpus=build-fuzz/corpus/$2
findings=tests/fuzz/findings/$2
mkdir -p "$corpus" "$findings"
trap 'rmdir --ignore-fail-on-non-empty "$findings"' EXIT

if TILEWIRE_FUZZ_TARGET=$2 build-fuzz/bin/tilewire-fuzz "$corpus" "$findings" -max_total_time="$1" -max_len=16384 \
  -timeout=25 -rss_limit_mb=4096 -artifact_prefix="$findings/" -report_slow_units=25 >"$corpus.log" 2>&1; then
  echo "$2: no finding. $(tail -n 1 "$corpus.log")"
else
  grep -v '^#[0-9]' "$corpus.log" | tail -n 40
  echo "$2: FAILED. The whole log is $corpus.log"
  exit 1
fi
