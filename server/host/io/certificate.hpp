// The server's TLS identity.
#pragma once

#include <string>

struct ssl_ctx_st;

namespace tilewire::host {

/// Loads a PEM certificate chain and its key, or with no files makes a certificate of its own. Returns the
/// fingerprint. Throws an `Error` that names the file.
std::string install_certificate(ssl_ctx_st& context, const std::string& certificate_file,
                                const std::string& key_file);

}  // namespace tilewire::host
