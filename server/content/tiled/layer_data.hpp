// The cells of a tile layer, in each of the encodings that Tiled writes.
#pragma once

#include "content/tiled/element.hpp"

namespace tilewire::content::tiled {

/// Reads exactly `count` gids from `holder`, which is the `data` element itself or one of its chunks.
std::vector<std::uint32_t> read_cells(const Element& data, const Element& holder, std::size_t count);

}  // namespace tilewire::content::tiled
