// Looking names up, and saying what was probably meant when that fails.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tilewire::sim {

using Names = std::span<const std::string>;

std::optional<std::size_t> index_of(Names names, std::string_view name);

/// `unknown key "sped"; did you mean "speed"?`
std::string unknown_name(std::string_view what, std::string_view name, Names valid);

/// The name's index, or an `Error` that offers the nearest.
std::size_t require_name(std::string_view what, std::string_view name, Names valid);

}  // namespace tilewire::sim
