// The integer encodings of Protocol Buffers, for the code that counts or writes a packed list itself.
#pragma once

#include <google/protobuf/io/coded_stream.h>

#include <array>
#include <cassert>
#include <cstdint>
#include <string>
#include <string_view>

namespace tilewire::net {

inline constexpr std::size_t max_varint_bytes = 5;

/// The number that a `sint32` is written as.
inline std::uint32_t zigzag(std::int32_t value) {
  return static_cast<std::uint32_t>(value) << 1 ^ static_cast<std::uint32_t>(value >> 31);
}

inline std::size_t varint_size(std::uint32_t value) {
  return google::protobuf::io::CodedOutputStream::VarintSize32(value);
}

/// The tags of a field that holds an integer, and of one that holds a message or a packed list.
constexpr std::uint32_t varint_tag(int field) { return static_cast<std::uint32_t>(field) << 3; }
constexpr std::uint32_t length_delimited_tag(int field) { return varint_tag(field) | 2; }

// Deltas wrap at 32 bits, so that any value can follow any other.

inline std::int32_t wrapping_sum(std::int32_t a, std::int32_t b) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(a) + static_cast<std::uint32_t>(b));
}

inline std::int32_t wrapping_difference(std::int32_t a, std::int32_t b) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(a) - static_cast<std::uint32_t>(b));
}

/// Up to `Count` encoded integers.
template <std::size_t Count>
class Varints {
 public:
  void add_unsigned(std::uint32_t value) {
    assert(size_ + max_varint_bytes <= bytes_.size());
    const std::uint8_t* end =
        google::protobuf::io::CodedOutputStream::WriteVarint32ToArray(value, &bytes_[size_]);
    size_ = static_cast<std::uint8_t>(end - bytes_.data());
  }
  void add(std::int32_t value) { add_unsigned(zigzag(value)); }
  /// Appends a packed list of up to 25 numbers, with its tag and length, which count as one. It is left out
  /// if it is empty.
  template <class Encode, class Values>
  void add_list(int field, const Values& values, Encode encode) {
    if (values.empty()) return;
    add_unsigned(length_delimited_tag(field));
    const std::uint8_t length_at = size_++;
    for (const auto value : values) add_unsigned(encode(value));
    assert(size_ - length_at <= 128);
    bytes_[length_at] = static_cast<std::uint8_t>(size_ - length_at - 1);
  }
  std::string_view bytes() const { return {reinterpret_cast<const char*>(bytes_.data()), size_}; }

 private:
  static_assert(Count * max_varint_bytes <= UINT8_MAX);

  std::uint8_t size_ = 0;
  std::array<std::uint8_t, Count * max_varint_bytes> bytes_{};
};

inline void append_varint(std::uint64_t value, std::string& out) {
  for (; value >= 0x80; value >>= 7) out.push_back(static_cast<char>(value | 0x80));
  out.push_back(static_cast<char>(value));
}

/// Appends a field that holds a message or a packed list, unless it is empty.
inline void append_field(int field, std::string_view content, std::string& out) {
  if (content.empty()) return;
  append_varint(length_delimited_tag(field), out);
  append_varint(content.size(), out);
  out += content;
}

}  // namespace tilewire::net
