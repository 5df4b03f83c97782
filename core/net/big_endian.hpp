// Reads and writes integers with the most significant byte first.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tilewire::net {

/// `bytes` must not be longer than four bytes.
inline std::uint32_t read_big_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

inline void append_big_endian(std::string& out, std::uint32_t value, int bytes) {
  for (int shift = 8 * (bytes - 1); shift >= 0; shift -= 8) out.push_back(static_cast<char>(value >> shift));
}

}  // namespace tilewire::net
