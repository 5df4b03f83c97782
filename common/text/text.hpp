// Finds and escapes the characters that can mislead a person who reads text from outside: those that control
// a terminal or the layout, and those that cannot be seen.
#pragma once

#include <string>
#include <string_view>

namespace tilewire::text {

/// True if the text has a control character, a line or paragraph separator, or a character that changes the
/// direction of writing.
bool has_control(std::string_view text);

/// True if the text has a character that leaves a mark when it is drawn.
bool has_visible(std::string_view text);

/// Writes each control, and each invisible character except the plain space, as \u202e or \U000e0041. Bytes
/// that are not valid UTF-8 become U+FFFD.
std::string printable(std::string_view text);

/// The same for each line of a text. It joins them with `line_break`.
std::string printable_lines(std::string_view text, std::string_view line_break = "\n");

/// The same for text that is already JSON, which keeps its meaning. JSON has no \U, so a character above
/// U+FFFF becomes a surrogate pair.
std::string printable_json(std::string_view json);

}  // namespace tilewire::text
