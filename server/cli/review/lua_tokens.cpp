#include "cli/review/lua_tokens.hpp"

#include <algorithm>
#include <cctype>
#include <string>

namespace tilewire::cli {
namespace {

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// The length of the `[[...]]` or `[=[...]=]` that `code` starts with, or 0.
std::size_t long_bracket_length(std::string_view code) {
  if (!code.starts_with('[')) return 0;
  const std::size_t second = code.find_first_not_of('=', 1);
  if (second == std::string_view::npos || code[second] != '[') return 0;
  const std::size_t end = code.find("]" + std::string(second - 1, '=') + "]");
  return end == std::string_view::npos ? code.size() : end + second + 1;
}

/// The length of the token or the comment that `code` starts with.
std::size_t token_length(std::string_view code) {
  if (code.starts_with("--")) {
    const std::size_t bracket = long_bracket_length(code.substr(2));
    return bracket > 0 ? bracket + 2 : code.find('\n');
  }
  if (is_word_letter(code[0]))
    return static_cast<std::size_t>(std::ranges::find_if_not(code, is_word_letter) - code.begin());
  if (!is_string(code.substr(0, 1))) return std::max<std::size_t>(1, long_bracket_length(code));
  std::size_t end = 1;
  while (end < code.size() && code[end] != code[0]) end += code[end] == '\\' ? 2U : 1U;
  return end + 1;
}

}  // namespace

LuaTokens tokens_of(std::string_view code) {
  LuaTokens tokens(token_window);
  for (int line = 1; !code.empty();) {
    const std::string_view text = code.substr(0, token_length(code));
    if (!text.starts_with("--") && std::isspace(static_cast<unsigned char>(text[0])) == 0)
      tokens.push_back({text, line});
    line += static_cast<int>(std::ranges::count(text, '\n'));
    code.remove_prefix(text.size());
  }
  tokens.resize(tokens.size() + token_window);
  return tokens;
}

bool is_string(std::string_view token) {
  return token.starts_with('"') || token.starts_with('\'') || (token.starts_with('[') && token.size() > 1);
}

std::string_view string_contents(std::string_view token) {
  const std::size_t delimiter = token.starts_with('[') ? token.find('[', 1) + 1 : 1;
  token.remove_prefix(delimiter);
  token.remove_suffix(std::min(delimiter, token.size()));
  return token;
}

}  // namespace tilewire::cli
