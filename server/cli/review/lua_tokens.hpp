// Splits Lua source into tokens, for the reviews that read scripts without running them.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace tilewire::cli {

/// A word, a string with its quotes, or one other character.
struct LuaToken {
  std::string_view text{};
  int line = 0;
};
using LuaTokens = std::vector<LuaToken>;

/// The most tokens that are looked at before or after one.
inline constexpr std::size_t token_window = 3;

/// Leaves out comments and spaces. The list has `token_window` empty tokens at each end.
LuaTokens tokens_of(std::string_view code);

bool is_string(std::string_view token);
/// What stands between the quotes or the long brackets of a string. Escapes stay as they are.
std::string_view string_contents(std::string_view token);

}  // namespace tilewire::cli
