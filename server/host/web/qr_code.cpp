#include "host/web/qr_code.hpp"

#include <qrencode.h>

#include <memory>

namespace tilewire::host::web {
namespace {

/// The standard asks for a light border of this many modules.
constexpr int quiet_zone_modules = 4;
/// A theme can change the first 16 colours of a terminal, but not these two.
constexpr std::string_view white_on_black = "\x1B[38;5;231;48;5;16m";
constexpr std::string_view default_colours = "\x1B[0m";

}  // namespace

std::string draw_qr_code(const std::string& text) {
  const std::unique_ptr<QRcode, void (*)(QRcode*)> code(
      QRcode_encodeString8bit(text.c_str(), 0, QR_ECLEVEL_M), QRcode_free);
  if (!code) return {};
  const int width = code->width;
  const auto is_light = [&](int x, int y) {
    return x < 0 || y < 0 || x >= width || y >= width || (code->data[y * width + x] & 1) == 0;
  };
  std::string drawing;
  for (int y = -quiet_zone_modules; y < width + quiet_zone_modules; y += 2) {
    drawing += white_on_black;
    for (int x = -quiet_zone_modules; x < width + quiet_zone_modules; ++x) {
      const bool lower = is_light(x, y + 1);
      drawing += is_light(x, y) ? (lower ? "█" : "▀") : (lower ? "▄" : " ");
    }
    drawing += default_colours;
    drawing += '\n';
  }
  return drawing;
}

}  // namespace tilewire::host::web
