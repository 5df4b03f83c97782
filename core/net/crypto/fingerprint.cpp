#include "net/crypto/fingerprint.hpp"

#include <openssl/x509.h>

#include <cctype>

#include "net/crypto/crypto.hpp"
#include "tilewire/types.hpp"

namespace tilewire::net {

std::string fingerprint_of(const x509_st& certificate) {
  std::string digest(sha256_bytes, '\0');
  if (X509_digest(&certificate, EVP_sha256(), as_unsigned(digest.data()), nullptr) != 1)
    throw Error("a certificate cannot be read");
  return to_hex(digest);
}

std::string parse_fingerprint(std::string_view text) {
  std::string hex;
  for (const char letter : text) {
    if (letter != ':') hex += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  if (hex.size() != 2 * sha256_bytes || hex.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw Error("a pin is a SHA-256 fingerprint: 64 hex digits");
  }
  return hex;
}

}  // namespace tilewire::net
