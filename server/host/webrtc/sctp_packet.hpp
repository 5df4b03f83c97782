// Reads and writes the format of SCTP packets: a common header, and then chunks (RFC 9260, section 3).
#pragma once

#include <array>
#include <initializer_list>
#include <optional>

#include "host/webrtc/dtls.hpp"

namespace tilewire::host::webrtc {

/// Both ends use this port, which the SDP gives as `a=sctp-port`.
inline constexpr std::uint16_t sctp_port = 5000;
/// In its DTLS record, such a packet is no larger than a plain UDP packet may be.
inline constexpr std::size_t max_sctp_packet_bytes = Dtls::max_content_bytes / 4 * 4;

enum class ChunkType : std::uint8_t {
  data = 0,
  init = 1,
  init_ack = 2,
  sack = 3,
  heartbeat = 4,
  heartbeat_ack = 5,
  abort = 6,
  shutdown = 7,
  shutdown_ack = 8,
  error = 9,
  cookie_echo = 10,
  cookie_ack = 11,
  shutdown_complete = 14,
  reconfig = 130,
  forward_tsn = 192,
};

// The flags of a DATA chunk.
inline constexpr std::uint8_t last_fragment = 1;
inline constexpr std::uint8_t first_fragment = 2;
inline constexpr std::uint8_t whole_message = first_fragment | last_fragment;
inline constexpr std::uint8_t unordered = 4;
/// The fields of a DATA chunk before its payload: the TSN, the stream, its sequence number and the PPID.
inline constexpr std::size_t data_fields_bytes = 12;
/// The payload protocol identifier (PPID) of a data channel's binary message (RFC 8831).
inline constexpr std::uint32_t binary_ppid = 53;

/// Compares two transmission sequence numbers (TSNs), which wrap around.
constexpr bool tsn_after(std::uint32_t a, std::uint32_t b) { return static_cast<std::int32_t>(a - b) > 0; }
/// Joins two 16-bit fields, such as the type and the length of a parameter.
constexpr std::uint32_t two_fields(std::uint32_t first, std::uint32_t second) { return first << 16 | second; }

struct Chunk {
  ChunkType type{};
  std::uint8_t flags = 0;
  std::string_view value{};
};

struct Parameter {
  std::uint16_t type = 0;
  std::string_view value{};
};

struct SctpPacket {
  std::uint32_t verification_tag = 0;
  std::string_view chunks{};
};

/// Returns nothing if the packet has no chunk, another port or a wrong checksum.
std::optional<SctpPacket> read_sctp_packet(std::string_view bytes);
// These remove the first item from a list. They return nothing if the list is empty or its first item is
// malformed, and then leave the list as it is.
std::optional<Chunk> take_chunk(std::string_view& chunks);
std::optional<Parameter> take_parameter(std::string_view& parameters);

class SctpWriter {
 public:
  explicit SctpWriter(std::uint32_t verification_tag);

  /// Adds a chunk whose value is some 32-bit fields and then some bytes. Returns false if it does not fit.
  bool add(ChunkType type, std::uint8_t flags = 0, std::initializer_list<std::uint32_t> fields = {},
           std::string_view bytes = {});
  /// The size of the largest value that one more chunk can have.
  std::size_t room() const;
  /// Sets the checksum, and returns the packet.
  std::string_view finish();

 private:
  void append(std::uint32_t field);

  std::array<char, max_sctp_packet_bytes> bytes_;
  std::size_t size_ = 0;
};

}  // namespace tilewire::host::webrtc
