#include "host/webrtc/sctp_packet.hpp"

#include <algorithm>

#include "host/webrtc/crc32c.hpp"

namespace tilewire::host::webrtc {
namespace {

constexpr std::size_t tag_offset = 4;
constexpr std::size_t checksum_offset = 8;
constexpr std::size_t common_header_bytes = 12;
constexpr std::size_t chunk_header_bytes = 4;

/// The checksum is computed with its own field as zeros. It is the only field that is little-endian.
std::array<char, 4> checksum_of(std::string_view packet) {
  std::array<char, common_header_bytes> header{};
  packet.copy(header.data(), checksum_offset);
  const std::uint32_t crc =
      crc32c(packet.substr(common_header_bytes), crc32c({header.data(), header.size()}));
  return {static_cast<char>(crc), static_cast<char>(crc >> 8), static_cast<char>(crc >> 16),
          static_cast<char>(crc >> 24)};
}

}  // namespace

std::optional<SctpPacket> read_sctp_packet(std::string_view bytes) {
  if (bytes.size() < common_header_bytes + chunk_header_bytes ||
      read_u32(bytes, 0) != two_fields(sctp_port, sctp_port) ||
      !std::ranges::equal(checksum_of(bytes), bytes.substr(checksum_offset, 4)))
    return std::nullopt;
  return SctpPacket{read_u32(bytes, tag_offset), bytes.substr(common_header_bytes)};
}

std::optional<Parameter> take_parameter(std::string_view& parameters) {
  if (parameters.size() < chunk_header_bytes) return std::nullopt;
  const std::size_t length = read_u16(parameters, 2);
  if (length < chunk_header_bytes || length > parameters.size()) return std::nullopt;
  const Parameter first{read_u16(parameters, 0),
                        parameters.substr(chunk_header_bytes, length - chunk_header_bytes)};
  parameters.remove_prefix(std::min(padded(length), parameters.size()));
  return first;
}

// A chunk has the form of a parameter, with its type and its flags in place of the parameter's type.
std::optional<Chunk> take_chunk(std::string_view& chunks) {
  const std::optional<Parameter> first = take_parameter(chunks);
  if (!first) return std::nullopt;
  return Chunk{static_cast<ChunkType>(first->type >> 8), static_cast<std::uint8_t>(first->type),
               first->value};
}

SctpWriter::SctpWriter(std::uint32_t verification_tag) {
  append(two_fields(sctp_port, sctp_port));
  append(verification_tag);
  append(0);
}

void SctpWriter::append(std::uint32_t field) {
  write_number(&bytes_[size_], field, 4);
  size_ += 4;
}

std::size_t SctpWriter::room() const {
  return bytes_.size() - std::min(bytes_.size(), size_ + chunk_header_bytes);
}

bool SctpWriter::add(ChunkType type, std::uint8_t flags, std::initializer_list<std::uint32_t> fields,
                     std::string_view bytes) {
  const std::size_t length = chunk_header_bytes + 4 * fields.size() + bytes.size();
  if (size_ + length > bytes_.size()) return false;
  append(two_fields(static_cast<std::uint32_t>(type) << 8 | flags, static_cast<std::uint32_t>(length)));
  for (const std::uint32_t field : fields) append(field);
  size_ += bytes.copy(bytes_.data() + size_, bytes.size());
  while (size_ % 4 != 0) bytes_[size_++] = 0;
  return true;
}

std::string_view SctpWriter::finish() {
  const std::string_view packet(bytes_.data(), size_);
  std::ranges::copy(checksum_of(packet), bytes_.begin() + checksum_offset);
  return packet;
}

}  // namespace tilewire::host::webrtc
