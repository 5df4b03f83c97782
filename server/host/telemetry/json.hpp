// The JSON that the server prints. Keys keep the order in which they were added.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "tilewire/types.hpp"

namespace tilewire::host {

using Json = nlohmann::ordered_json;

/// Use this for every `float`. A direct conversion would print 0.1F as 0.10000000149011612.
Json float_json(float number);
/// Returns `[x, y]`.
Json vector_json(Vec2 vector);
Json values_json(const Values& values);

/// Prints the value on one line. Use it in place of `dump`, which prints the number 2 as 2.0 and does not
/// always find the shortest digits. Bytes that are not valid UTF-8 become U+FFFD, and controls and invisible
/// characters are escaped.
std::string json_text(const Json& value);

}  // namespace tilewire::host
