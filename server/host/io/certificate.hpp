// The server's TLS certificate.
#pragma once

#include <string>

struct ssl_ctx_st;

namespace tilewire::host {

/// Loads a PEM certificate chain and its key. If no files are given, it makes a self-signed certificate.
/// Returns the certificate's fingerprint. Throws an `Error` that names the file that could not be loaded.
std::string install_certificate(ssl_ctx_st& context, const std::string& certificate_file,
                                const std::string& key_file);

}  // namespace tilewire::host
