// Reads text that must be one integer and nothing else.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace tilewire {

/// Returns nothing if the text is empty, has any other character, or is out of the type's range.
template <class Integer>
std::optional<Integer> parse_integer(std::string_view text, int base = 10) {
  Integer value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  return failure == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

}  // namespace tilewire
