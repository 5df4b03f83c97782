// Protocol Buffers cannot parse a message with a string that is not valid UTF-8, so text is checked before it
// is put into a message.
#pragma once

#include <string_view>

namespace tilewire::net {

bool is_utf8(std::string_view text);

}  // namespace tilewire::net
