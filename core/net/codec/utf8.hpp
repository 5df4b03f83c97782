// Protocol Buffers refuses a message with a string that is not UTF-8, so text is checked before it goes in
// one.
#pragma once

#include <string_view>

namespace tilewire::net {

bool is_utf8(std::string_view text);

}  // namespace tilewire::net
