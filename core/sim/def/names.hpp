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

/// `unknown key "sped"; did you mean "speed"?`
std::string unknown_name(std::string_view what, std::string_view name, Names valid);

/// Returns the name's index, or throws an `Error` that suggests the most similar name.
std::size_t require_name(std::string_view what, std::string_view name, Names valid);

}  // namespace tilewire::sim
