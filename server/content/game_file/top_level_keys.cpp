#include "content/game_file/top_level_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tilewire::content {
namespace {

constexpr auto keys_of_the_top_level =
    std::to_array<std::string_view>({"format",      "mode",         "rules",
                                     "map",         "size",         "teams",
                                     "player",      "buttons",      "min_players",
                                     "max_players", "tick_rate",    "snapshot_rate",
                                     "gravity",     "view_range",   "overhead_layers",
                                     "edge",        "spawns",       "bodies",
                                     "tiles",       "kinds",        "round",
                                     "respawn",     "max_rewind",   "spectators_see_all",
                                     "title",       "hud",          "controls",
                                     "sounds",      "maps",         "rotate_maps",
                                     "bots",        "player_teams", "chat",
                                     "leaderboards"});

bool is_refused(const ConfigNode& entry, const ConfigNode& table, std::string_view error) {
  const auto says = [&](const std::string& part) { return error.find(part) != std::string_view::npos; };
  if (std::ranges::count(keys_of_the_top_level, entry.key) == 0 || !says(entry.place + ": ")) return false;
  const std::string name = '"' + entry.key + '"';
  // A sound can have any name, so only its value is refused.
  if (table.key == "sounds") return says(name + " must be");
  return says("unknown key " + name) || says("unknown button " + name);
}

const ConfigNode* find_refused(const ConfigNode& table, std::string_view error) {
  for (const ConfigNode& entry : table.items) {
    if (table.is<ConfigNode::Table>() && is_refused(entry, table, error)) return &entry;
    if (const ConfigNode* inner = find_refused(entry, error)) return inner;
  }
  return nullptr;
}

}  // namespace

Keys top_level_keys() { return keys_of_the_top_level; }

std::string with_top_level_hint(std::string error, std::span<const ConfigNode> tables) {
  for (const ConfigNode& table : tables) {
    if (const ConfigNode* entry = find_refused(table, error)) {
      return fmt::format(R"({}{} "{}" is a top-level key, which must go above the first table)", error,
                         error.ends_with('?') ? "" : ".", entry->key);
    }
  }
  return error;
}

}  // namespace tilewire::content
