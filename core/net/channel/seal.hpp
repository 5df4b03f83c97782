// Seals and opens packets.
//
//   | connection id (4) | packet number, low bits (2) | AES-128-GCM ciphertext | tag (16) |
//
// The first six bytes are big-endian, and are the associated data. The nonce is the salt XOR the whole 64-bit
// packet number, which never wraps.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "net/protocol.hpp"

struct evp_cipher_ctx_st;

namespace tilewire::net {

inline constexpr std::size_t header_bytes = 6;
inline constexpr std::size_t tag_bytes = 16;
inline constexpr std::size_t max_payload_bytes = max_packet_bytes - header_bytes - tag_bytes;
/// A key and its salt.
inline constexpr std::size_t secret_bytes = 28;

/// The connection that a packet claims to belong to, or none if it cannot be a packet.
ConnectionId connection_of(std::string_view packet);
/// The number with the packet's low bits that is nearest to the one expected.
PacketNumber number_of(std::string_view packet, PacketNumber expected);

/// One direction's key.
class Cipher {
 public:
  explicit Cipher(std::string_view secret);

  void seal(ConnectionId connection, PacketNumber number, std::string_view payload,
            std::string& packet) const;
  /// False if the packet was not sealed with this key under this number.
  bool open(PacketNumber number, std::string_view packet, std::string& payload) const;

 private:
  evp_cipher_ctx_st* start(PacketNumber number, bool sealing, std::string_view header) const;

  std::array<unsigned char, 16> key_{};
  std::array<unsigned char, 12> salt_{};
};

}  // namespace tilewire::net
