#!/usr/bin/env bash
# run.sh BUILD_FOLDER FILE [FLAG...]: runs one file of JavaScript tests. The flags go to Node, as in --test-name-pattern=Firefox.
set -euo pipefail
TILEWIRE_BUILD_DIR=$(realpath "$1")
export TILEWIRE_BUILD_DIR
if [[ ! -f $TILEWIRE_BUILD_DIR/share/tilewire/web/tilewire.js ]]; then
  echo "This build has no web client, so the test is skipped."
  exit 77
fi
exec "$(dirname "$0")/isolated.sh" node --test-reporter=spec "${@:3}" "$2"
