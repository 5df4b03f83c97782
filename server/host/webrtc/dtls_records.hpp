// Protects the records of a DTLS 1.2 connection after its handshake, with AES-128-GCM (RFC 6347 and 5288).
//
//   | type (1) | version (2) | epoch (2) | number (6) | length (2) | nonce (8) | ciphertext | tag (16) |
//
// OpenSSL's `SSL_read` and `SSL_write` do the same, but their state is spread over tens of kilobytes for each
// connection. It has left the CPU's cache by the next tick, which made them cost as much as the rest of a
// simple game.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "net/crypto/backend.hpp"

namespace tilewire::host::webrtc {

/// What a record adds to its content.
inline constexpr std::size_t dtls_overhead_bytes = 13 + 8 + net::tag_bytes;

enum class RecordType : std::uint8_t { change_cipher_spec = 20, alert = 21, handshake = 22, data = 23 };

/// Removes the first record from a datagram, and returns it with its header. Returns nothing if the datagram
/// is empty or the record is cut short, and then leaves the datagram as it is.
std::optional<std::string_view> take_record(std::string_view& datagram);
inline RecordType type_of(std::string_view record) { return static_cast<RecordType>(record.front()); }

class DtlsRecords {
 public:
  /// The client's key, the server's key, and then their two salts.
  using KeyBlock = std::array<unsigned char, 16 + 16 + 4 + 4>;

  /// It is the server's end.
  explicit DtlsRecords(const KeyBlock& keys);

  /// Writes a record into `out`, which must be `dtls_overhead_bytes` longer than `content`.
  void seal(RecordType type, std::string_view content, std::span<char> out);
  /// Decrypts a record from `take_record` into `buffer`, and returns its content. Returns nothing if it is
  /// forged, replayed, too old to tell, or longer than the buffer.
  std::optional<std::string_view> open(std::string_view record, std::span<char> buffer);

 private:
  struct Direction {
    net::AesKey key{};
    std::array<unsigned char, 4> salt{};

    net::Nonce nonce(std::string_view explicit_part) const;
  };

  bool is_replay(std::uint64_t number) const;
  void note_opened(std::uint64_t number);

  Direction in_;
  Direction out_;
  /// Record 0 of each direction was the handshake's Finished.
  std::uint64_t last_sealed_ = 0;
  std::uint64_t highest_opened_ = 0;
  /// Bit N is set if record `highest_opened_ - N` has been opened.
  std::uint64_t opened_ = 1;
};

}  // namespace tilewire::host::webrtc
