#include "content/game_file/match_keys.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/game_file/presentation_keys.hpp"
#include "sim/def/validation.hpp"

namespace tilewire::content {
namespace {

constexpr double default_result_seconds = 5;
constexpr double default_rewind_seconds = 0.5;
constexpr std::size_t max_leaderboards = 16;
constexpr std::size_t max_leaderboard_name_bytes = 64;

std::int32_t read_ticks(const ConfigNode& seconds, const sim::WorldDef& def) {
  return def.ticks(seconds.number(sim::limits::seconds));
}

void read_round(const ConfigNode& file, const sim::WorldDef& def, Game& game) {
  game.round.result = def.ticks(default_result_seconds);
  const ConfigNode* round = file.find("round");
  if (round == nullptr) return;
  round->allow_keys({"countdown", "duration", "result", "count"});
  if (const ConfigNode* countdown = round->find("countdown"))
    game.round.countdown = read_ticks(*countdown, def);
  if (const ConfigNode* duration = round->find("duration"))
    game.round.duration = std::max(1, read_ticks(*duration, def));
  if (const ConfigNode* result = round->find("result")) game.round.result = read_ticks(*result, def);
  if (const ConfigNode* count = round->find("count"))
    game.round.count = static_cast<int>(count->integer(1, 1'000'000));
}

void read_player_teams(const ConfigNode& list, sim::WorldDef& def) {
  if (list.one_or_many().empty()) list.refuse("must name at least one team");
  def.mode_teams = def.player_teams();
  for (const ConfigNode& name : list.one_or_many())
    std::erase(def.mode_teams, static_cast<Team>(name.name_in("team", def.teams) + 1));
}

/// The name goes into a URL.
LeaderboardDef read_leaderboard(const ConfigNode& table) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
  if (table.key.empty() || table.key.size() > max_leaderboard_name_bytes ||
      table.key.find_first_not_of(letters) != std::string::npos) {
    table.refuse(fmt::format("needs a name of up to {} letters, digits, dashes and underscores",
                             max_leaderboard_name_bytes));
  }
  table.allow_keys({"best", "title", "time"});
  LeaderboardDef board{.name = table.key};
  if (const ConfigNode* best = table.find("best"))
    board.lowest_is_best = best->choice({"highest", "lowest"}) == 1;
  if (const ConfigNode* title = table.find("title")) board.title = read_label(*title);
  if (const ConfigNode* time = table.find("time")) board.time = time->flag();
  return board;
}

}  // namespace

void read_match(const ConfigNode& file, sim::WorldDef& def, Game& game) {
  game.mode_place = file.place;
  if (const ConfigNode* mode = file.find("mode"))
    std::tie(game.mode, game.mode_place) = std::pair{mode->text(), mode->place};
  if (const ConfigNode* rules = file.find("rules")) game.rules = rules->entries();
  if (const ConfigNode* most = file.find("max_players"))
    game.max_players = static_cast<int>(most->integer(1, most_players));
  if (const ConfigNode* least = file.find("min_players"))
    game.min_players = static_cast<int>(least->integer(0, game.max_players));
  if (const ConfigNode* range = file.find("view_range")) game.view_range = range->real({1, 1e6});
  if (const ConfigNode* see_all = file.find("spectators_see_all")) game.spectators_see_all = see_all->flag();
  if (const ConfigNode* respawn = file.find("respawn")) game.respawn = read_ticks(*respawn, def);
  const ConfigNode* rewind = file.find("max_rewind");
  game.max_rewind = def.ticks(rewind != nullptr ? rewind->number({0, 2}) : default_rewind_seconds);
  if (const ConfigNode* rotates = file.find("rotate_maps")) game.rotates_maps = rotates->flag();
  if (const ConfigNode* chat = file.find("chat")) def.chat = chat->flag();
  if (const ConfigNode* teams = file.find("player_teams")) read_player_teams(*teams, def);
  if (const ConfigNode* bots = file.find("bots")) {
    bots->allow_keys({"fill"});
    game.bot_fill = static_cast<int>(bots->at("fill").integer(0, game.max_players));
  }
  for (const ConfigNode& table : entries_of(file, "leaderboards")) {
    if (game.leaderboards.size() == max_leaderboards)
      table.refuse(fmt::format("is a leaderboard too many: the limit is {}", max_leaderboards));
    game.leaderboards.push_back(read_leaderboard(table));
  }
  read_round(file, def, game);
}

}  // namespace tilewire::content
