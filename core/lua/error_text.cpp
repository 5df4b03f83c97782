#include "lua/error_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "base/parse_integer.hpp"
#include "lua/classes.hpp"
#include "sim/def/names.hpp"

namespace tilewire::lua {
namespace {

constexpr int max_traceback_levels = 16;
constexpr std::size_t max_message_bytes = 2048;

/// The innermost call of a Lua function, with its source and line filled in.
std::optional<lua_Debug> innermost_call(lua_State* lua) {
  lua_Debug call{};
  for (int level = 0; level < max_traceback_levels && lua_getstack(lua, level, &call) != 0; ++level) {
    lua_getinfo(lua, "Sl", &call);
    if (call.currentline > 0) return call;
  }
  return std::nullopt;
}

/// The line in a message that starts like "rules.lua:12: ".
std::optional<int> line_in(std::string_view message) {
  const std::string_view place = message.substr(0, message.find(": "));
  const std::size_t colon = place.rfind(':');
  if (colon == std::string_view::npos || place.size() == message.size()) return std::nullopt;
  return parse_integer<int>(place.substr(colon + 1));
}

/// The name in a message of Lua's that ends like "(global 'name')".
std::string_view name_after(std::string_view message, std::string_view sort) {
  const std::string opening = fmt::format("({} '", sort);
  const std::size_t start = message.rfind(opening);
  if (start == std::string_view::npos || !message.ends_with("')")) return {};
  message.remove_suffix(2);
  return message.substr(std::min(message.size(), start + opening.size()));
}

/// Calls `visit(name)` for each variable that the innermost Lua function sees, with its value pushed.
template <class Visit>
void visit_variables(lua_State* lua, Visit visit) {
  const auto visit_and_pop = [&](const char* name) {
    visit(name);
    lua_pop(lua, 1);
  };
  if (std::optional<lua_Debug> call = innermost_call(lua)) {
    for (int i = 1; const char* name = lua_getlocal(lua, &*call, i); ++i) visit_and_pop(name);
    lua_getinfo(lua, "f", &*call);
    for (int i = 1; const char* name = lua_getupvalue(lua, -1, i); ++i) visit_and_pop(name);
    lua_pop(lua, 1);
  }
  lua_pushglobaltable(lua);
  for (const std::string& name : text_keys(lua, -1)) {
    lua_pushlstring(lua, name.data(), name.size());
    lua_rawget(lua, -2);
    visit_and_pop(name.c_str());
  }
  lua_pop(lua, 1);
}

/// The names that a file declares as locals at its top level. A function that misspells one cannot see it.
std::vector<std::string> top_level_locals(std::string_view source) {
  constexpr std::string_view keyword = "local ";
  std::vector<std::string> names;
  for (; !source.empty(); source.remove_prefix(std::min(source.size() - 1, source.find('\n')) + 1)) {
    if (!source.starts_with(keyword)) continue;
    names.emplace_back();
    for (const char letter : source.substr(0, source.find_first_of("=(<-\r\n")).substr(keyword.size())) {
      if (letter == ' ' || letter == ',') {
        names.emplace_back();
      } else {
        names.back() += letter;
      }
    }
  }
  std::erase_if(names, [](const std::string& name) { return name.empty() || name == "function"; });
  return names;
}

std::string hint_for_nil(lua_State* lua, std::string_view name, bool is_global) {
  const std::string_view why = Interpreter::of(lua).why_left_out((is_global ? "" : ".") + std::string(name));
  if (!why.empty()) return fmt::format("; {}", why);
  std::vector<std::string> names;
  if (const std::optional<lua_Debug> call = innermost_call(lua); call && is_global) {
    names = top_level_locals(Interpreter::of(lua).source_of(call->source + 1));
    if (sim::index_of(names, name)) return "; a local is known only below its declaration, so move that up";
  }
  visit_variables(lua, [&](const char* variable) {
    if (is_global) names.emplace_back(variable);
    if (is_global || !lua_istable(lua, -1) || names.size() > max_keys_compared) return;
    for (std::string& key : text_keys(lua, -1)) names.push_back(std::move(key));
  });
  std::erase(names, name);
  const std::string* meant = sim::near_miss(name, names);
  return meant != nullptr ? fmt::format("; did you mean \"{}\"?", *meant) : "";
}

std::string hint_for(lua_State* lua, std::string_view message) {
  const std::string_view global = name_after(message, "global");
  const std::string_view method = name_after(message, "method");
  const std::string_view member = method.empty() ? name_after(message, "field") : method;
  if (message.find(" a nil value (") != std::string_view::npos) {
    if (!global.empty()) return hint_for_nil(lua, global, true);
    if (!member.empty()) return hint_for_nil(lua, member, false);
  }
  if (message.find("attempt to call a table value (for iterator") != std::string_view::npos)
    return "; to go through a list, write: for _, item in ipairs(list) do";
  if (message.ends_with("C stack overflow"))
    return "; calls are nested too deeply. If handlers cause each other, let a timer do the next step";
  if (!method.empty() && message.find("attempt to call a ") != std::string_view::npos)
    return fmt::format("; \"{0}\" is a field, so write .{0} with no brackets", method);
  return "";
}

/// Shortens a long message. Its place is at the start, and its cause and hint are at the end.
std::string without_middle(std::string message) {
  if (message.size() <= max_message_bytes) return message;
  const auto start_of_character = [&](std::size_t place) {
    for (int back = 0; back < 3 && (message[place] & 0xC0) == 0x80; ++back) --place;
    return place;
  };
  const std::size_t start = start_of_character(max_message_bytes / 2);
  const std::size_t end = start_of_character(message.size() - max_message_bytes / 2);
  return message.replace(start, end - start, " ... ");
}

}  // namespace

std::string position(lua_State* lua, const std::string& script) {
  if (const std::optional<lua_Debug> call = innermost_call(lua))
    return fmt::format("{}:{}: ", call->source + 1, call->currentline);
  return script.empty() ? "" : script + ": ";
}

std::string place_of_result(const sim::Script& script) {
  const std::string_view source = script.source;
  const std::size_t found = source.rfind("\nreturn");
  const std::size_t end = found != std::string_view::npos ? found + 1
                          : source.starts_with("return")  ? 0
                                                          : source.find_last_not_of("\r\n");
  return fmt::format("{}:{}", script.name, 1 + std::ranges::count(source.substr(0, end), '\n'));
}

std::string traceback(lua_State* lua) {
  std::string lines;
  lua_Debug call{};
  for (int level = 0; level < max_traceback_levels && lua_getstack(lua, level, &call) != 0; ++level) {
    lua_getinfo(lua, "Sln", &call);
    if (call.currentline <= 0) continue;
    lines += fmt::format("\n  {}:{}: in ", call.source + 1, call.currentline);
    if (call.linedefined == 0) {
      lines += "the top level";
    } else if (call.name != nullptr) {
      lines += call.name;
    } else {
      lines += fmt::format("the function that starts at line {}", call.linedefined);
    }
  }
  return lines.empty() ? "" : "\nstack traceback:" + lines;
}

std::string explain_error(lua_State* lua, const std::string& script) {
  std::string message = lua_isstring(lua, -1) != 0
                            ? std::string(Argument(lua, -1).text())
                            : fmt::format("error was called with a {} value", luaL_typename(lua, -1));
  // An exception's text ends at a zero byte.
  std::ranges::replace(message, '\0', '?');
  if (!line_in(message)) message.insert(0, position(lua, script));
  return without_middle(message + hint_for(lua, message));
}

std::string explain_syntax_error(std::string message, std::string_view source) {
  using Hint = std::pair<std::string_view, std::string_view>;
  constexpr std::array hints{Hint{"!=", "write ~= for \"not equal\""},
                             Hint{"&&", "write and for &&"},
                             Hint{"||", "write or for ||"},
                             Hint{"+=", "Lua has no +=, so write x = x + 1"},
                             Hint{"-=", "Lua has no -=, so write x = x - 1"},
                             Hint{"//", "a comment starts with --"},
                             Hint{"\xE2\x80\x9C", "the line has curly quotes, so type straight ones"},
                             Hint{"\xC2\xA0", "the line has a non-breaking space, so type a plain one"}};
  for (int line = line_in(message).value_or(0); line > 1; --line)
    source.remove_prefix(std::min(source.size(), source.find('\n') + 1));
  source = source.substr(0, source.find('\n'));
  const auto hint = std::ranges::find_if(
      hints, [&](const Hint& each) { return source.find(each.first) != std::string_view::npos; });
  if (hint != hints.end()) message += fmt::format("; {}", hint->second);
  return message;
}

}  // namespace tilewire::lua
