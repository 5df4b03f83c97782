#include "cli/review_scripts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "cli/review/review_members.hpp"
#include "cli/scripted_inputs.hpp"
#include "match/game/match_state.hpp"
#include "script/records.hpp"
#include "script/script_mode.hpp"

namespace tilewire::cli {
namespace {

constexpr double trial_seconds = 5;
constexpr std::int32_t max_trial_ticks = 1200;
constexpr int max_trial_players = 16;
/// Each player of the trial changes its input after this many ticks.
constexpr std::int32_t ticks_per_input = 20;

/// Code that is followed by the name of something in the game, and the function that looks that name up.
struct NameUse {
  std::string_view code;
  void (*require)(const sim::WorldDef& def, std::string_view name);
  int names = 1;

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

constexpr std::array name_uses{NameUse{":between(", lua::require_party_name, 2},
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

/// Takes a string in quotes from the start of `code`, unless it is only a part of an expression.
std::optional<std::string_view> take_literal(std::string_view& code) {
  const std::size_t start = code.find_first_not_of(" ,");
  if (start == std::string_view::npos || (code[start] != '"' && code[start] != '\'')) return std::nullopt;
  const std::size_t end = code.find(code[start], start + 1);
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view literal = code.substr(start + 1, end - start - 1);
  code.remove_prefix(std::min(code.size(), code.find_first_not_of(' ', end + 1)));
  return code.starts_with("..") ? std::nullopt : std::optional(literal);
}

void review_name(const NameUse& use, std::string_view name, const sim::WorldDef& def) {
  try {
    use.require(def, name);
  } catch (const Error& failure) {
    const bool is_near_miss = std::string_view(failure.what()).ends_with('?');
    if (use.is_certain() || is_near_miss) throw;
  }
}

/// Blanks the comments that span lines, and keeps their line breaks.
std::string without_long_comments(std::string source) {
  for (std::size_t at = source.find("--[["); at != std::string::npos; at = source.find("--[[", at)) {
    for (const std::size_t end = std::min(source.size(), source.find("]]", at)); at < end; ++at)
      source[at] = source[at] == '\n' ? '\n' : ' ';
  }
  return source;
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

void review_contacts(std::string_view line, const content::Game& game) {
  constexpr std::string_view call = ":between(";
  while (line.find(call) != std::string_view::npos) {
    line.remove_prefix(line.find(call) + call.size());
    const std::optional<std::string_view> a = take_literal(line);
    const std::optional<std::string_view> b = take_literal(line);
    if (!a || !b || can_report(*a, *b, game)) continue;
    throw Error(fmt::format(
        R"("{}" and "{}" never report a contact: name one in the `contacts` of the other)", *a, *b));
  }
}

void review_line(std::string_view line, const sim::WorldDef& def) {
  for (const NameUse& use : name_uses) {
    for (std::string_view rest = line; rest.find(use.code) != std::string_view::npos;) {
      rest.remove_prefix(rest.find(use.code) + use.code.size());
      for (int i = 0; i < use.names; ++i) {
        if (const std::optional<std::string_view> name = take_literal(rest)) review_name(use, *name, def);
      }
    }
  }
}

void review_names(const sim::Script& script, const content::Game& game, bool has_fixed_contacts,
                  std::vector<std::string>& warnings) {
  std::istringstream lines(without_long_comments(script.source));
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    try {
      const std::string_view code = std::string_view(line).substr(0, line.find("--"));
      review_line(code, game.def());
      if (has_fixed_contacts) review_contacts(code, game);
    } catch (const Error& failure) {
      warnings.push_back(fmt::format("{}:{}: {}", script.name, number, failure.what()));
    }
  }
}

/// Seats a few players, who move about and press all the buttons.
void play_trial(match::MatchState& state) {
  const content::Game& game = state.game();
  std::vector<PlayerId> players;
  const int count = std::min({std::max(game.min_players, 2), game.max_players, max_trial_players});
  while (std::ssize(players) < count) players.push_back(state.join({}));
  ScriptedInputs inputs;
  sim::Random random(0);
  const std::int32_t ticks =
      std::min(game.round.countdown + game.def().ticks(trial_seconds), max_trial_ticks);
  for (std::int32_t tick = 0; tick < ticks && !state.rounds().finished(); ++tick) {
    for (std::size_t i = 0; i < players.size() && tick % ticks_per_input == 0; ++i) {
      const Vec2 heading = direction(static_cast<float>(random.between(0, 360)));
      inputs.set(players[i],
                 {heading, heading,
                  static_cast<Buttons>(random.index(std::size_t{1} << game.def().buttons.size()))});
    }
    inputs.give_to(state.roster());
    state.tick();
  }
  for (const PlayerId player : players) state.leave(player);
}

}  // namespace

ScriptReview review_scripts(const LoadedGame& loaded) {
  const content::Game& game = *loaded.game;
  if (!game.has_lua_rules() && game.def().scripts.empty()) return {};
  match::MatchState state({loaded.game, loaded.mode}, {});
  std::vector<sim::Script> scripts = game.def().scripts;
  for (const std::string& name :
       state.script() != nullptr ? state.script()->loaded_files() : std::vector<std::string>())
    scripts.push_back({name, game.lua_files.at(name).source});
  ScriptReview found;
  const bool has_fixed_contacts = !may_change_contacts(game);
  for (const sim::Script& script : scripts) review_names(script, game, has_fixed_contacts, found.warnings);
  review_members(game, scripts, found.warnings);
  try {
    play_trial(state);
  } catch (const Error& failure) {
    const std::string_view error = failure.what();
    found.error = error.substr(0, error.find('\n'));
    std::erase(found.warnings, found.error);
    found.warnings.push_back(found.error + " (this has ended a trial match)");
  }
  return found;
}

}  // namespace tilewire::cli
