// Compresses with zstd, and decompresses with a limit on the size of the result.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tilewire::net {

std::string compress(std::string_view bytes);
/// Returns nothing if the frame is damaged, or if its content is larger than `max_bytes`.
std::optional<std::string> decompress(std::string_view frame, std::size_t max_bytes);
/// Reverses `compress`. Throws an `Error` that names `what` if the frame is damaged, and `TooLarge` if its
/// content is larger than `max_bytes`.
std::string decompress_or_throw(std::string_view frame, std::size_t max_bytes, std::string_view what);

}  // namespace tilewire::net
