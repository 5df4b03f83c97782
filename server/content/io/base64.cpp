#include "content/io/base64.hpp"

namespace tilewire::content {

std::optional<std::string> decode_base64(std::string_view text) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  constexpr std::string_view skipped = "= \t\r\n";
  std::string bytes;
  std::size_t pending = 0;
  int bits = 0;
  for (const char letter : text) {
    const std::size_t digit = digits.find(letter);
    if (digit == std::string_view::npos) {
      if (skipped.find(letter) != std::string_view::npos) continue;
      return std::nullopt;
    }
    pending = pending << 6 | digit;
    bits += 6;
    if (bits >= 8) bytes.push_back(static_cast<char>(pending >> (bits -= 8)));
  }
  return bytes;
}

}  // namespace tilewire::content
