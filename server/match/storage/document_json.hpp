// The JSON of a player's document, as a mode in C++ reads and changes it.
#pragma once

#include <optional>
#include <string>

#include "tilewire/types.hpp"

namespace tilewire::match {

/// Whether the text is a JSON object within the limits. The other functions take only such a text.
bool is_document(std::string_view json);
/// Its numbers and texts, and its booleans as 1 and 0.
Values fields_of(std::string_view json);
/// Sets a field, or removes it. Throws an `Error` if the value cannot be saved, or the result is too large.
std::string with_field(std::string_view json, std::string_view name, const std::optional<Value>& value);

}  // namespace tilewire::match
