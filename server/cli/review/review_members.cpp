#include "cli/review/review_members.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "cli/review/lua_tokens.hpp"
#include "script/handles.hpp"
#include "sim/def/names.hpp"

namespace tilewire::cli {
namespace {

using NameSet = std::set<std::string_view>;

/// A variable named `match` may hold what a pattern has matched.
constexpr auto string_methods =
    std::to_array<std::string_view>({"byte", "find", "format", "gmatch", "gsub", "len", "lower", "match",
                                     "rep", "reverse", "sub", "unpack", "upper"});

/// Adds the names that may be methods of the scripts' own tables.
void add_defined_names(const LuaTokens& tokens, NameSet& names) {
  for (std::size_t i = token_window; i + token_window < tokens.size(); ++i) {
    const bool is_assigned = tokens[i + 1].text == "=" && tokens[i + 2].text != "=";
    if (is_assigned || tokens[i - 3].text == "function") names.insert(tokens[i].text);
  }
}

/// The class that a variable of this name usually holds, or null.
const lua::Class* class_of_variable(std::string_view name) {
  if (name == "match") return &lua::class_for<Match>();
  if (name == "player") return &lua::class_for<Player>();
  if (name == "body") return &lua::class_for<lua::BodyHandle>();
  return name == "level" ? &lua::class_for<lua::CurrentLevel>() : nullptr;
}

/// The error that `variable:method()` would end in, or "".
std::string error_of_call(std::string_view variable, std::string_view method) {
  const lua::Class* type = class_of_variable(variable);
  if (type == nullptr || std::ranges::count(string_methods, method) > 0) return "";
  std::vector<std::string> names;
  for (const lua::Member& member : type->members) {
    if (member.name == method) return "";
    if (member.sort != lua::Member::Sort::metamethod) names.emplace_back(member.name);
  }
  std::ranges::sort(names);
  if (variable != "match" && sim::near_miss(method, names) == nullptr) return "";
  return fmt::format("{}: {}", type->name, sim::unknown_name(type->noun, method, names));
}

void review_calls(const std::string& file, const LuaTokens& tokens, const NameSet& defined,
                  std::vector<std::string>& warnings) {
  for (std::size_t i = token_window; i + token_window < tokens.size(); ++i) {
    const std::string_view next = tokens[i + 1].text;
    const bool is_call = tokens[i - 1].text == ":" && tokens[i - 3].text != ":" &&
                         (next == "(" || next == "{" || is_string(next));
    if (!is_call || defined.contains(tokens[i].text)) continue;
    if (const std::string error = error_of_call(tokens[i - 2].text, tokens[i].text); !error.empty())
      warnings.push_back(fmt::format("{}:{}: {}", file, tokens[i].line, error));
  }
}

/// The names of the values that the scripts mention. "" stands for a name that is known only when they run.
struct ValueNames {
  NameSet of_match{};
  NameSet of_others{};
};

void add_value_names(const LuaTokens& tokens, ValueNames& names) {
  for (std::size_t i = token_window; i + token_window < tokens.size(); ++i) {
    const bool is_setter = tokens[i].text == "set" && tokens[i - 1].text == ":";
    if (!is_setter && tokens[i].text != "values") continue;
    const std::string_view after = tokens[i + 2].text;
    std::string_view name;
    if (!is_setter && tokens[i + 1].text == ".") name = after;
    if (is_setter && is_string(after) && tokens[i + 3].text == ",") name = string_contents(after);
    (tokens[i - 2].text == "match" ? names.of_match : names.of_others).insert(name);
  }
}

bool is_declared_value(const content::Game& game, const std::string& name) {
  return std::ranges::any_of(game.maps, [&](const content::Game* map) {
    return std::ranges::any_of(map->def().kinds, [&](const sim::Kind& kind) {
      return std::ranges::any_of(kind.values, [&](const auto& entry) { return entry.first == name; });
    });
  });
}

void review_hud(const content::Game& game, const ValueNames& names, std::vector<std::string>& warnings) {
  if (!game.has_lua_rules() || names.of_others.contains("")) return;
  for (const std::string& name : game.def().hud) {
    if (!names.of_match.contains(name) || names.of_others.contains(name) || is_declared_value(game, name))
      continue;
    warnings.push_back(fmt::format(R"({0}: `hud` names "{1}", which no body has; did you mean "match.{1}"?)",
                                   game.file.string(), name));
  }
}

}  // namespace

void review_members(const content::Game& game, std::span<const sim::Script> scripts,
                    std::vector<std::string>& warnings) {
  NameSet defined;
  ValueNames values;
  const auto learn = [&](std::string_view source) {
    const LuaTokens tokens = tokens_of(source);
    add_defined_names(tokens, defined);
    add_value_names(tokens, values);
  };
  // A module that has not been loaded yet may be later.
  for (const auto& [name, file] : game.lua_files) learn(file.source);
  for (const sim::Script& script : game.def().scripts) learn(script.source);
  for (const sim::Script& script : scripts)
    review_calls(script.name, tokens_of(script.source), defined, warnings);
  review_hud(game, values, warnings);
}

}  // namespace tilewire::cli
