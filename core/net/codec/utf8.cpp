#include "net/codec/utf8.hpp"

namespace tilewire::net {

bool is_utf8(std::string_view text) {
  for (std::size_t i = 0; i < text.size();) {
    const auto lead = static_cast<unsigned char>(text[i++]);
    if (lead < 0x80) continue;
    if (lead < 0xC2 || lead > 0xF4) return false;
    const std::size_t extra = 1U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
    if (i + extra > text.size()) return false;
    unsigned code = lead & (0x3FU >> extra);
    for (const char byte : text.substr(i, extra)) {
      if ((static_cast<unsigned char>(byte) & 0xC0U) != 0x80) return false;
      code = code << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    i += extra;
    const bool overlong = (extra == 2 && code < 0x800) || (extra == 3 && code < 0x10000);
    if (overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return false;
  }
  return true;
}

}  // namespace tilewire::net
