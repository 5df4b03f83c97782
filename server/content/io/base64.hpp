// Decodes the Base64 that Tiled writes for layer data and embedded images.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tilewire::content {

/// Skips white space and padding. Returns nothing if the text has any other letter that is not Base64.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace tilewire::content
