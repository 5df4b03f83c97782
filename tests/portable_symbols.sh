#!/usr/bin/env bash
# portable_symbols.sh NM FILE...
# Fails if the object files or archives use OpenSSL, Asio, sockets or threads, and lists the symbols that do.
set -euo pipefail
nm=$1
shift
symbols=$("$nm" --demangle --print-file-name "$@")
status=0

# forbid NAME PATTERN
forbid() {
  if grep -E -m 10 "$2" <<<"$symbols"; then
    echo "This code uses $1."
    status=1
  fi
}

forbid OpenSSL ' U _?((BIO|CRYPTO|ERR|EVP|OPENSSL|PEM|RAND|SSL|TLS|X509)_|HMAC|SHA[0-9])'
# Asio is only headers, so its functions are defined in the file that uses them.
forbid Asio '\basio::'
forbid sockets ' U _*(socket|connect|bind|listen|accept4?|(send|recv)(to|from|m?msg)?|getaddrinfo|poll|select)(_chk)?$'
forbid threads ' U (_?pthread_create|std::(__1::)?j?thread::)'
exit $status
