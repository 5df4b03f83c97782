#include "net/crypto/crypto.hpp"

#include <fmt/core.h>

namespace tilewire::net {

bool same_secret(std::string_view a, std::string_view b) { return constant_time_equal(sha256(a), sha256(b)); }

std::string to_hex(std::string_view bytes) {
  std::string hex;
  for (const char byte : bytes) hex += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return hex;
}

}  // namespace tilewire::net
