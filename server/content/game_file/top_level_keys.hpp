// The keys at the top level of a game file, and the hint for one that is written below a table's header.
#pragma once

#include "content/config/config_node.hpp"

namespace tilewire::content {

Keys top_level_keys();

/// `error`, with a hint added if it refuses a top-level key that is somewhere inside one of these tables.
std::string with_top_level_hint(std::string error, std::span<const ConfigNode> tables);

}  // namespace tilewire::content
