// Draws a QR code for a terminal.
#pragma once

#include <string>

namespace tilewire::host::web {

/// Each character is two modules of the code, one above the other. Each line sets its own colours, so the
/// code is black on white in any terminal. Returns "" if the text is too long for a QR code.
std::string draw_qr_code(const std::string& text);

}  // namespace tilewire::host::web
