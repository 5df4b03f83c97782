// A certificate's fingerprint: the SHA-256 of its DER form, in lower-case hex.
#pragma once

#include <string>
#include <string_view>

struct x509_st;

namespace tilewire::net {

std::string fingerprint_of(const x509_st& certificate);
/// Takes either case, and the colons that `openssl x509 -fingerprint` prints. Throws an `Error` for anything
/// else.
std::string parse_fingerprint(std::string_view text);

}  // namespace tilewire::net
