// Protocol Buffers cannot parse a message with a string that is not valid UTF-8, so text is checked before it
// is put into a message.
#pragma once

#include <string>
#include <string_view>

namespace tilewire::net {

bool is_utf8(std::string_view text);
/// Cuts UTF-8 text between two characters, and marks the cut.
std::string shortened(std::string_view text, std::size_t most_bytes);

}  // namespace tilewire::net
