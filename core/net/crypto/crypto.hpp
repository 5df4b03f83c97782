// The few primitives that Tilewire takes from OpenSSL.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tilewire::net {

std::string random_bytes(std::size_t count);
std::string sha256(std::string_view data);
/// Takes the same time wherever the two differ.
bool same_secret(std::string_view a, std::string_view b);
std::string to_hex(std::string_view bytes);

template <class Integer>
Integer random_integer() {
  Integer value = 0;
  for (const char byte : random_bytes(sizeof value))
    value = static_cast<Integer>(value << 8 | static_cast<unsigned char>(byte));
  return value;
}

// OpenSSL takes unsigned bytes, and Protocol Buffers and sockets take plain ones.
inline const unsigned char* as_unsigned(const char* bytes) {
  return reinterpret_cast<const unsigned char*>(bytes);
}
inline unsigned char* as_unsigned(char* bytes) { return reinterpret_cast<unsigned char*>(bytes); }

}  // namespace tilewire::net
