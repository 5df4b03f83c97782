// Looks names up, and suggests a similar name when one is not found.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tilewire::sim {

using Names = std::span<const std::string>;

std::optional<std::size_t> index_of(Names names, std::string_view name);

/// The valid name that `name` is most likely a typing mistake for, or null if none is close. Letter case is
/// ignored, and about one letter in three may be wrong.
const std::string* near_miss(std::string_view name, Names valid);

/// `unknown key "sped"; did you mean "speed"?` for a near miss. Otherwise the message lists the valid names.
std::string unknown_name(std::string_view what, std::string_view name, Names valid);

/// Returns the name's index, or throws an `Error` with the message of `unknown_name`.
std::size_t require_name(std::string_view what, std::string_view name, Names valid);

}  // namespace tilewire::sim
