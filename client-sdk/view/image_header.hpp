// Reads the size of a PNG, JPEG, GIF, BMP or WebP image without decoding it. The size is needed to find the
// tiles of a tileset that does not state its number of columns.
#pragma once

#include <string_view>

#include "tilewire/art.hpp"

namespace tilewire::sdk {

/// The size is 0 by 0 if the header is invalid.
ImageFile measure_image(std::string_view bytes);

}  // namespace tilewire::sdk
