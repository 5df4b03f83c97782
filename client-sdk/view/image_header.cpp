#include "view/image_header.hpp"

#include <cstdlib>

namespace tilewire::sdk {
namespace {

/// Up to here a float counts every pixel.
constexpr std::int64_t max_side = 1 << 24;

struct Size {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

/// What lies past the end reads as 0.
struct Reader {
  std::string_view bytes;

  std::int64_t byte(std::size_t at) const { return at < bytes.size() ? std::uint8_t(bytes[at]) : 0; }
  std::int64_t big(std::size_t at, std::size_t count) const {
    return count == 0 ? 0 : big(at, count - 1) << 8 | byte(at + count - 1);
  }
  std::int64_t little(std::size_t at, std::size_t count) const {
    return count == 0 ? 0 : little(at + 1, count - 1) << 8 | byte(at);
  }
};

Size jpeg_size(Reader in) {
  for (std::size_t at = 2; in.byte(at) == 0xFF;) {
    const std::int64_t marker = in.byte(at + 1);
    // Three markers in the range of the frame headers start tables instead.
    const bool frame = marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
    if (frame) return {in.big(at + 7, 2), in.big(at + 5, 2)};
    at += marker == 0xFF ? 1 : 2 + static_cast<std::size_t>(in.big(at + 2, 2));
  }
  return {};
}

Size bitmap_size(Reader in) {
  constexpr int oldest_header_bytes = 12;
  if (in.little(14, 4) == oldest_header_bytes) return {in.little(18, 2), in.little(20, 2)};
  // A negative height means that the top row comes first.
  return {in.little(18, 4), std::abs(std::int64_t{static_cast<std::int32_t>(in.little(22, 4))})};
}

Size webp_size(Reader in) {
  constexpr std::int64_t side_bits = 0x3FFF;
  switch (in.byte(15)) {
    case ' ': return {in.little(26, 2) & side_bits, in.little(28, 2) & side_bits};
    case 'L': return {(in.little(21, 4) & side_bits) + 1, (in.little(21, 4) >> 14 & side_bits) + 1};
    case 'X': return {in.little(24, 3) + 1, in.little(27, 3) + 1};
    default: return {};
  }
}

Size size_of(Reader in) {
  if (in.bytes.starts_with("\x89PNG")) return {in.big(16, 4), in.big(20, 4)};
  if (in.bytes.starts_with("GIF8")) return {in.little(6, 2), in.little(8, 2)};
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
