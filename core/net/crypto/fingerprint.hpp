// The fingerprint of a TLS certificate is the SHA-256 of its DER form, in lower-case hex. These functions use
// OpenSSL, so they are part of `tilewire_net_openssl`.
#pragma once

#include <string>
#include <string_view>

struct x509_st;

namespace tilewire::net {

std::string fingerprint_of(const x509_st& certificate);
/// Normalises a fingerprint that a user has typed. Accepts upper and lower case, and the colons that `openssl
/// x509 -fingerprint` prints. Throws an `Error` for anything else.
std::string parse_fingerprint(std::string_view text);

}  // namespace tilewire::net
