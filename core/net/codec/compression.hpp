// zstd frames, with a bound on what one may inflate to.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tilewire::net {

std::string compress(std::string_view bytes);
/// Nothing if the frame is damaged, or holds more than `max_bytes`.
std::optional<std::string> decompress(std::string_view frame, std::size_t max_bytes);

}  // namespace tilewire::net
