// Helpers for secrets, hashes and random numbers, which work with any cryptographic backend.
#pragma once

#include <string>
#include <string_view>

#include "net/crypto/backend.hpp"

namespace tilewire::net {

/// Compares two secrets of any length. The time that this takes does not reveal where they differ.
bool same_secret(std::string_view a, std::string_view b);
std::string to_hex(std::string_view bytes);

template <class Integer>
Integer random_integer() {
  Integer value = 0;
  for (const char byte : random_bytes(sizeof value))
    value = static_cast<Integer>(value << 8 | static_cast<unsigned char>(byte));
  return value;
}

// C libraries take bytes as `unsigned char`, while Protocol Buffers and sockets take them as `char`.
inline const unsigned char* as_unsigned(const char* bytes) {
  return reinterpret_cast<const unsigned char*>(bytes);
}
inline unsigned char* as_unsigned(char* bytes) { return reinterpret_cast<unsigned char*>(bytes); }

}  // namespace tilewire::net
