#include "host/webrtc/dtls_records.hpp"

#include <algorithm>

#include "host/webrtc/bytes.hpp"

namespace tilewire::host::webrtc {
namespace {

constexpr std::size_t record_version_offset = 1;
constexpr std::size_t record_epoch_offset = 3;
constexpr std::size_t record_number_offset = 5;
constexpr std::size_t record_length_offset = 11;
constexpr std::size_t record_header_bytes = 13;
constexpr std::size_t explicit_nonce_bytes = 8;
constexpr std::size_t ciphertext_offset = record_header_bytes + explicit_nonce_bytes;

constexpr std::uint16_t dtls_1_2 = 0xFEFD;
/// There is no renegotiation, so the epoch never changes after the handshake.
constexpr std::uint16_t data_epoch = 1;
constexpr std::uint64_t replay_window = 64;

/// It has the header's fields in another order, and the length of the content in place of the record's.
std::array<char, record_header_bytes> associated_data_of(std::string_view record) {
  std::array<char, record_header_bytes> data{};
  record.copy(data.data(), 8, record_epoch_offset);
  record.copy(data.data() + 8, record_epoch_offset);
  write_number(data.data() + record_length_offset, record.size() - dtls_overhead_bytes, 2);
  return data;
}

}  // namespace

std::optional<std::string_view> take_record(std::string_view& datagram) {
  if (datagram.size() < record_header_bytes) return std::nullopt;
  const std::size_t size = record_header_bytes + read_u16(datagram, record_length_offset);
  if (size > datagram.size()) return std::nullopt;
  const std::string_view record = datagram.substr(0, size);
  datagram.remove_prefix(size);
  return record;
}

net::Nonce DtlsRecords::Direction::nonce(std::string_view explicit_part) const {
  net::Nonce whole{};
  std::copy_n(explicit_part.begin(), explicit_nonce_bytes, std::ranges::copy(salt, whole.begin()).out);
  return whole;
}

DtlsRecords::DtlsRecords(const KeyBlock& keys) {
  auto next = keys.begin();
  for (const std::span<unsigned char> part :
       std::initializer_list<std::span<unsigned char>>{in_.key, out_.key, in_.salt, out_.salt}) {
    std::copy_n(next, part.size(), part.begin());
    next += part.size();
  }
}

// The epoch and the number are the explicit nonce too. At a million records a second, the number's 48 bits
// would last for eight years.
void DtlsRecords::seal(RecordType type, std::string_view content, std::span<char> out) {
  const std::string_view record(out.data(), out.size());
  out[0] = static_cast<char>(type);
  write_number(&out[record_version_offset], dtls_1_2, 2);
  write_number(&out[record_epoch_offset], data_epoch, 2);
  write_number(&out[record_number_offset], ++last_sealed_, 6);
  write_number(&out[record_length_offset], out.size() - record_header_bytes, 2);
  record.copy(&out[record_header_bytes], explicit_nonce_bytes, record_epoch_offset);
  const auto associated = associated_data_of(record);
  net::aes_gcm_encrypt(out_.key, out_.nonce(record.substr(record_header_bytes)),
                       {associated.data(), associated.size()}, content, out.subspan(ciphertext_offset));
}

std::optional<std::string_view> DtlsRecords::open(std::string_view record, std::span<char> buffer) {
  if (record.size() <= dtls_overhead_bytes || record.size() - dtls_overhead_bytes > buffer.size() ||
      read_u16(record, record_version_offset) != dtls_1_2 ||
      read_u16(record, record_epoch_offset) != data_epoch)
    return std::nullopt;
  const std::uint64_t number = std::uint64_t{read_u16(record, record_number_offset)} << 32 |
                               read_u32(record, record_number_offset + 2);
  const std::span<char> content = buffer.first(record.size() - dtls_overhead_bytes);
  const auto associated = associated_data_of(record);
  if (is_replay(number) || !net::aes_gcm_decrypt(in_.key, in_.nonce(record.substr(record_header_bytes)),
                                                 {associated.data(), associated.size()},
                                                 record.substr(ciphertext_offset), content))
    return std::nullopt;
  note_opened(number);
  return std::string_view(content.data(), content.size());
}

bool DtlsRecords::is_replay(std::uint64_t number) const {
  if (number > highest_opened_) return false;
  const std::uint64_t behind = highest_opened_ - number;
  return behind >= replay_window || (opened_ >> behind & 1) != 0;
}

void DtlsRecords::note_opened(std::uint64_t number) {
  if (number > highest_opened_) {
    const std::uint64_t ahead = number - highest_opened_;
    opened_ = ahead < replay_window ? opened_ << ahead : 0;
    highest_opened_ = number;
  }
  opened_ |= std::uint64_t{1} << (highest_opened_ - number);
}

}  // namespace tilewire::host::webrtc
