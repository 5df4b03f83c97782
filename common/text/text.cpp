#include "text.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <span>

namespace tilewire::text {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

/// Unicode's categories Cc, Zl and Zp, its property Bidi_Control, and its deprecated and annotation controls.
constexpr auto controls = std::to_array<Range>({{0x0000, 0x001F},
                                                {0x007F, 0x009F},
                                                {0x061C, 0x061C},
                                                {0x200E, 0x200F},
                                                {0x2028, 0x202E},
                                                {0x2066, 0x206F},
                                                {0xFFF9, 0xFFFB}});

/// Unicode's properties White_Space and Default_Ignorable_Code_Point, and three symbols that fonts leave
/// blank: U+2800, U+FFFC and U+1D159.
constexpr auto blanks = std::to_array<Range>(
    {{0x0020, 0x0020},   {0x00A0, 0x00A0},   {0x00AD, 0x00AD},  {0x034F, 0x034F}, {0x115F, 0x1160},
     {0x1680, 0x1680},   {0x17B4, 0x17B5},   {0x180B, 0x180F},  {0x2000, 0x200D}, {0x202F, 0x202F},
     {0x205F, 0x2065},   {0x2800, 0x2800},   {0x3000, 0x3000},  {0x3164, 0x3164}, {0xFE00, 0xFE0F},
     {0xFEFF, 0xFEFF},   {0xFFA0, 0xFFA0},   {0xFFF0, 0xFFF8},  {0xFFFC, 0xFFFC}, {0x1BCA0, 0x1BCA3},
     {0x1D159, 0x1D159}, {0x1D173, 0x1D17A}, {0xE0000, 0xE0FFF}});

bool is_in(std::span<const Range> ranges, char32_t character) {
  return std::ranges::any_of(
      ranges, [&](Range range) { return character >= range.first && character <= range.last; });
}

bool is_control(char32_t character) { return is_in(controls, character); }
bool is_visible(char32_t character) { return !is_control(character) && !is_in(blanks, character); }

std::u32string characters_of(std::string_view text) {
  // Some versions of utfcpp throw if the text ends in the middle of a character. The space prevents that.
  const std::string padded = std::string(text) + ' ';
  std::string valid;
  utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(valid));
  std::u32string characters;
  utf8::utf8to32(valid.begin(), valid.end(), std::back_inserter(characters));
  characters.pop_back();
  return characters;
}

std::string escape(std::string_view text, bool surrogate_pairs) {
  if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; }))
    return std::string(text);
  std::string escaped;
  for (const char32_t character : characters_of(text)) {
    const std::uint32_t code = character;
    if (character == ' ' || is_visible(character)) {
      utf8::append(code, std::back_inserter(escaped));
    } else if (code <= 0xFFFF) {
      escaped += fmt::format("\\u{:04x}", code);
    } else if (surrogate_pairs) {
      escaped +=
          fmt::format("\\u{:04x}\\u{:04x}", 0xD800 + ((code - 0x10000) >> 10), 0xDC00 + (code & 0x3FF));
    } else {
      escaped += fmt::format("\\U{:08x}", code);
    }
  }
  return escaped;
}

}  // namespace

bool has_control(std::string_view text) { return std::ranges::any_of(characters_of(text), is_control); }
bool has_visible(std::string_view text) { return std::ranges::any_of(characters_of(text), is_visible); }
std::string printable(std::string_view text) { return escape(text, false); }
std::string printable_lines(std::string_view text, std::string_view line_break) {
  std::string lines;
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1))
    lines.append(printable(text.substr(0, end))).append(line_break);
  return lines + printable(text);
}

std::string printable_json(std::string_view json) { return escape(json, true); }

}  // namespace tilewire::text
