// Encrypts and authenticates ("seals") packets, and decrypts and verifies ("opens") them.
//
//   | connection id (4) | packet number, low bits (2) | AES-128-GCM ciphertext | tag (16) |
//
// The first six bytes are big-endian, and are the associated data. The nonce is the salt XOR the whole 64-bit
// packet number, which never wraps.
#pragma once

#include <string>
#include <string_view>

#include "net/crypto/backend.hpp"
#include "net/protocol.hpp"

namespace tilewire::net {

inline constexpr std::size_t header_bytes = 6;
inline constexpr std::size_t max_payload_bytes = max_packet_bytes - header_bytes - tag_bytes;
/// A secret is a 16-byte key followed by a 12-byte salt.
inline constexpr std::size_t secret_bytes = 28;

/// Returns the connection id in the header, which is not verified yet. Returns `none` if the packet is too
/// short or too long.
ConnectionId connection_of(std::string_view packet);
/// The header has only the low 16 bits of the packet number. Returns the full number that has those bits and
/// is nearest to `expected`.
PacketNumber number_of(std::string_view packet, PacketNumber expected);

/// The key for one direction of a connection.
class Cipher {
 public:
  explicit Cipher(std::string_view secret);

  void seal(ConnectionId connection, PacketNumber number, std::string_view payload,
            std::string& packet) const;
  /// Returns false if the packet was not sealed with this key and this number. The caller must have checked
  /// its size with `connection_of`.
  bool open(PacketNumber number, std::string_view packet, std::string& payload) const;

 private:
  Nonce nonce_for(PacketNumber number) const;

  AesKey key_{};
  Nonce salt_{};
};

}  // namespace tilewire::net
