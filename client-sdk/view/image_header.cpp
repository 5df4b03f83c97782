// This does not use stb_image's `stbi_info`, which gives no size for WebP, run-length encoded BMP or
// arithmetic-coded JPEG. A game's own decoder may well read those.
#include "view/image_header.hpp"

#include <cstdlib>

namespace tilewire::sdk {
namespace {

/// A float represents every integer up to this one exactly.
constexpr std::int64_t max_side = 1 << 24;

struct Size {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

/// Reads integers from untrusted bytes. A byte past the end is read as 0.
struct Reader {
  std::string_view bytes;

  std::int64_t byte(std::size_t at) const { return at < bytes.size() ? std::uint8_t(bytes[at]) : 0; }
  std::int64_t big_endian(std::size_t at, std::size_t count) const {
    return count == 0 ? 0 : big_endian(at, count - 1) << 8 | byte(at + count - 1);
  }
  std::int64_t little_endian(std::size_t at, std::size_t count) const {
    return count == 0 ? 0 : little_endian(at + 1, count - 1) << 8 | byte(at);
  }
};

Size jpeg_size(Reader in) {
  for (std::size_t at = 2; in.byte(at) == 0xFF;) {
    const std::int64_t marker = in.byte(at + 1);
    // The markers 0xC0 to 0xCF start a frame header, except for these three.
    const bool frame = marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
    if (frame) return {in.big_endian(at + 7, 2), in.big_endian(at + 5, 2)};
    at += marker == 0xFF ? 1 : 2 + static_cast<std::size_t>(in.big_endian(at + 2, 2));
  }
  return {};
}

Size bitmap_size(Reader in) {
  constexpr int oldest_header_bytes = 12;
  if (in.little_endian(14, 4) == oldest_header_bytes)
    return {in.little_endian(18, 2), in.little_endian(20, 2)};
  // A negative height means that the top row comes first.
  return {in.little_endian(18, 4),
          std::abs(std::int64_t{static_cast<std::int32_t>(in.little_endian(22, 4))})};
}

Size webp_size(Reader in) {
  constexpr std::int64_t side_bits = 0x3FFF;
  switch (in.byte(15)) {
    case ' ': return {in.little_endian(26, 2) & side_bits, in.little_endian(28, 2) & side_bits};
    case 'L':
      return {(in.little_endian(21, 4) & side_bits) + 1, (in.little_endian(21, 4) >> 14 & side_bits) + 1};
    case 'X': return {in.little_endian(24, 3) + 1, in.little_endian(27, 3) + 1};
    default: return {};
  }
}

Size size_of(Reader in) {
  if (in.bytes.starts_with("\x89PNG")) return {in.big_endian(16, 4), in.big_endian(20, 4)};
  if (in.bytes.starts_with("GIF8")) return {in.little_endian(6, 2), in.little_endian(8, 2)};
  if (in.bytes.starts_with("\xFF\xD8")) return jpeg_size(in);
  if (in.bytes.starts_with("BM")) return bitmap_size(in);
  if (in.bytes.starts_with("RIFF")) return webp_size(in);
  return {};
}

}  // namespace

ImageFile measure_image(std::string_view bytes) {
  const auto [width, height] = size_of({bytes});
  if (width == 0 || height == 0 || width > max_side || height > max_side) return {bytes};
  return {bytes, static_cast<int>(width), static_cast<int>(height)};
}

}  // namespace tilewire::sdk
