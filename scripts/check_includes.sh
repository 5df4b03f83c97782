#!/usr/bin/env bash
# Includes run one way. CMake's targets keep the core, the server and the SDK apart, and this does the rest.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
status=0

# forbid FOLDER PATTERN
forbid() {
  if grep -rnE --include='*.[ch]pp' "^#include [\"<]($2)" "$1"; then
    echo "$1 may not include that: see docs/architecture.md" >&2
    status=1
  fi
}

forbid core/sim 'net/|tilewire/v1/'
forbid core 'asio|thread>|fstream>|filesystem>|sys/'
forbid server/content 'match/|lobby/|host/|cli/'
forbid server/match 'lobby/|host/|cli/|asio|thread>|sys/'
forbid server/lobby 'host/|cli/|asio|thread>|sys/'
forbid server/host 'cli/'
forbid client-sdk/view 'session/|transport/|replay/'
forbid client-sdk/replay 'session/|transport/'
forbid client-sdk/transport 'session/|view/|replay/'
for folder in session view replay; do
  forbid "client-sdk/$folder" 'asio|openssl/|thread>|sys/|transport/datagram_socket|net/crypto/fingerprint'
done
for folder in channel codec; do
  forbid "core/net/$folder" 'openssl/|net/crypto/fingerprint'
done
exit $status
