#include "cli/review/review_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cli/review/lua_tokens.hpp"
#include "script/records.hpp"
#include "sim/def/names.hpp"

namespace tilewire::cli {
namespace {

constexpr std::string_view between_call = ":between(";

/// Code that is followed by the name of something in the game, and the function that looks that name up.
struct NameUse {
  std::string_view code;
  void (*require)(const sim::WorldDef& def, std::string_view name);
  std::size_t names = 1;

  /// A script's own tables may have such fields too, with any names in them.
  bool is_certain() const { return !code.starts_with('.'); }
};

void require_kind(const sim::WorldDef& def, std::string_view name) { def.kind_named(name); }
void require_button(const sim::WorldDef& def, std::string_view name) { def.button_named(name); }
void require_team(const sim::WorldDef& def, std::string_view name) { def.team_named(name); }
void require_sound(const sim::WorldDef& def, std::string_view name) {
  std::vector<std::string> names(def.sounds.size());
  std::ranges::transform(def.sounds, names.begin(), &sim::Sound::name);
  sim::require_name("sound", name, names);
}

constexpr std::array name_uses{NameUse{between_call, lua::require_party_name, 2},
                               NameUse{".kind ==", lua::require_party_name},
                               NameUse{".kind ~=", lua::require_party_name},
                               NameUse{":bodies(", require_kind},
                               NameUse{":free_place(", require_kind},
                               NameUse{":spawn{ kind =", require_kind},
                               NameUse{":pressed(", require_button},
                               NameUse{":held(", require_button},
                               NameUse{".team ==", require_team},
                               NameUse{".team ~=", require_team},
                               NameUse{":add_score(", require_team},
                               NameUse{":set_team(", require_team},
                               NameUse{":play_sound(", require_sound}};

/// Removes `pattern` from the start of `code`, however the code is spaced. Returns whether it was there.
bool take_pattern(std::span<const LuaToken>& code, std::string_view pattern) {
  for (; !pattern.empty(); code = code.subspan(1)) {
    if (code[0].text.empty() || !pattern.starts_with(code[0].text)) return false;
    pattern.remove_prefix(code[0].text.size());
    if (pattern.starts_with(' ')) pattern.remove_prefix(1);
  }
  return true;
}

/// The strings that `code` gives to this use, up to the first that is only a part of an expression.
std::vector<std::string_view> names_given(const NameUse& use, std::span<const LuaToken> code) {
  std::vector<std::string_view> names;
  if (!take_pattern(code, use.code)) return names;
  while (names.size() < use.names && is_string(code[0].text) && code[1].text != ".") {
    names.push_back(string_contents(code[0].text));
    if (code[1].text != ",") break;
    code = code.subspan(2);
  }
  return names;
}

void review_name(const NameUse& use, std::string_view name, const sim::WorldDef& def) {
  try {
    use.require(def, name);
  } catch (const Error& failure) {
    const bool is_near_miss = std::string_view(failure.what()).ends_with('?');
    if (use.is_certain() || is_near_miss) throw;
  }
}

/// The different filters that the kind or the tile class of this name has, with its parts and on all maps.
std::vector<sim::Filter> filters_named(std::string_view name, const content::Game& game) {
  std::vector<sim::Filter> filters;
  const auto add = [&](const sim::Filter& filter) {
    if (std::ranges::find(filters, filter) == filters.end()) filters.push_back(filter);
  };
  for (const content::Game* map : game.maps) {
    for (const sim::TileClass& tile_class : map->def().classes) {
      if (tile_class.name == name) add(tile_class.filter);
    }
    for (const sim::Kind& kind : map->def().kinds) {
      if (kind.name != name) continue;
      add(kind.filter);
      for (const sim::Part& part : kind.parts) add(part.filter);
    }
  }
  return filters;
}

bool reports_as_allies_or_enemies(sim::Filter a, sim::Filter b) {
  a.team = b.team = Team{1};
  if (sim::relate(a, b).reports) return true;
  b.team = Team{2};
  return sim::relate(a, b).reports;
}

bool can_report(std::string_view a, std::string_view b, const content::Game& game) {
  if (a == "edge") std::swap(a, b);
  const std::vector<sim::Filter> others = filters_named(b, game);
  return std::ranges::any_of(filters_named(a, game), [&](const sim::Filter& one) {
    if (b == "edge") return sim::relate_to_edge(one).reports;
    return std::ranges::any_of(
        others, [&](const sim::Filter& other) { return reports_as_allies_or_enemies(one, other); });
  });
}

bool may_change_contacts(const content::Game& game) {
  return !game.has_lua_rules() || std::ranges::any_of(game.lua_files, [](const auto& entry) {
    const std::string& source = entry.second.source;
    return source.find("set_contacts") != std::string::npos ||
           source.find("set_category") != std::string::npos;
  });
}

/// Throws if `code` starts with a use of names that has a mistake.
void review_use(std::span<const LuaToken> code, const content::Game& game, bool has_fixed_contacts) {
  for (const NameUse& use : name_uses) {
    const std::vector<std::string_view> names = names_given(use, code);
    for (const std::string_view name : names) review_name(use, name, game.def());
    const bool is_pair = use.code == between_call && names.size() == 2;
    if (!is_pair || !has_fixed_contacts || can_report(names[0], names[1], game)) continue;
    throw Error(
        fmt::format(R"("{}" and "{}" never report a contact: name one in the `contacts` of the other)",
                    names[0], names[1]));
  }
}

}  // namespace

void review_names(const content::Game& game, std::span<const sim::Script> scripts,
                  std::vector<std::string>& warnings) {
  const bool has_fixed_contacts = !may_change_contacts(game);
  for (const sim::Script& script : scripts) {
    const LuaTokens tokens = tokens_of(script.source);
    int warned_line = 0;
    for (std::size_t i = token_window; i + token_window < tokens.size(); ++i) {
      if (tokens[i].line == warned_line) continue;
      try {
        review_use(std::span(tokens).subspan(i), game, has_fixed_contacts);
      } catch (const Error& failure) {
        warned_line = tokens[i].line;
        warnings.push_back(fmt::format("{}:{}: {}", script.name, warned_line, failure.what()));
      }
    }
  }
}

}  // namespace tilewire::cli
