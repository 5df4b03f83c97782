// Reads an image's size without decoding it. A tileset that states no columns has as many as its image holds.
#pragma once

#include <string_view>

#include "tilewire/art.hpp"

namespace tilewire::sdk {

/// The size is 0 by 0 if the header makes no sense.
ImageFile measure_image(std::string_view bytes);

}  // namespace tilewire::sdk
