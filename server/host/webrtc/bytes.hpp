// What STUN, DTLS and SCTP share for handling bytes. All their numbers are big-endian.
#pragma once

#include <functional>

#include "net/big_endian.hpp"

namespace tilewire::host::webrtc {

/// Where a protocol layer puts its output. The bytes are valid only during the call.
using Sink = std::function<void(std::string_view bytes)>;

// The caller must have checked that the number lies within `bytes`.
inline std::uint16_t read_u16(std::string_view bytes, std::size_t offset) {
  return static_cast<std::uint16_t>(net::read_big_endian({bytes.data() + offset, 2}));
}
inline std::uint32_t read_u32(std::string_view bytes, std::size_t offset) {
  return net::read_big_endian({bytes.data() + offset, 4});
}

/// `out` must have room for `bytes` bytes.
inline void write_number(char* out, std::uint64_t value, int bytes) {
  for (int shift = 8 * (bytes - 1); shift >= 0; shift -= 8) *out++ = static_cast<char>(value >> shift);
}

/// STUN's attributes and SCTP's chunks are padded to a multiple of four bytes.
constexpr std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

}  // namespace tilewire::host::webrtc
