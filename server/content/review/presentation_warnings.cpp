#include "content/review/presentation_warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace tilewire::content {
namespace {

/// In the 30 s that a join may take by default, a link of 2 Mbit/s carries about this much.
constexpr std::size_t slow_world_bytes = 8'000'000;
constexpr std::size_t max_values_compared = 1024;

std::vector<std::string> value_names(std::span<const sim::Kind> kinds) {
  std::set<std::string> names;
  for (const sim::Kind& kind : kinds) {
    for (const auto& entry : kind.values) names.insert(entry.first);
    if (names.size() > max_values_compared) return {};
  }
  return {names.begin(), names.end()};
}

/// A mode can set values that no kind declares, so only a near miss gets a warning.
void warn_of_mistyped_value(const ConfigNode& name, std::span<const sim::Kind> kinds, Game& game) {
  const std::vector<std::string> declared = value_names(kinds);
  const std::string* meant = sim::near_miss(name.text(), declared);
  if (meant == nullptr || sim::index_of(declared, name.text())) return;
  game.warnings.push_back(fmt::format(R"({}: "{}" is not among the declared values; did you mean "{}"?)",
                                      name.place, name.text(), *meant));
}

void warn_of_missing_tiles(const ConfigNode& sprite, const tiled::Map& source, Game& game) {
  for (const ConfigNode& item : sprite.items) warn_of_missing_tiles(item, source, game);
  if (!sprite.is<std::int64_t>()) return;
  const sim::Gid gid = static_cast<sim::Gid>(sprite.integer()) & sim::gid_bits;
  const tiled::Tileset* set = source.tileset_of(gid);
  if (set != nullptr && set->may_have(gid - set->first_gid)) return;
  game.warnings.push_back(fmt::format(
      "{}: no tileset of the map has the gid {}, so the body is drawn as its shape", sprite.place, gid));
}

void warn_of_sprite(const ConfigNode& sprite, const sim::Kind& kind, const tiled::Map& source, Game& game) {
  warn_of_missing_tiles(sprite, source, game);
  if (!sprite.is<ConfigNode::Table>()) return;
  if (const ConfigNode* by = sprite.find("by")) {
    warn_of_mistyped_value(*by, {&kind, 1}, game);
  } else if (const ConfigNode* air = sprite.find(sim::motions::air);
             air != nullptr && kind.move && kind.move->type == "top-down") {
    game.warnings.push_back(air->place +
                            ": a top-down body is never in the air, so this picture is not used");
  }
}

void warn_of_control_key(const ConfigNode& keys, Game& game) {
  for (const ConfigNode& key : keys.one_or_many()) {
    if (key.text().starts_with("Control"))
      game.warnings.push_back(key.place +
                              ": a player who holds Control and presses W closes the browser's tab");
  }
}

}  // namespace

void warn_of_presentation(const ConfigNode& file, const tiled::Map& source, Game& game) {
  const std::span<const ConfigNode> tables = entries_of(file, "kinds");
  const std::span<const sim::Kind> kinds = game.def().kinds;
  for (std::size_t i = 0; i < tables.size(); ++i) {
    if (const ConfigNode* sprite = tables[i].find("sprite")) warn_of_sprite(*sprite, kinds[i], source, game);
  }
  if (const ConfigNode* hud = file.find("hud")) {
    for (const ConfigNode& name : hud->one_or_many()) {
      if (!name.text().starts_with(sim::match_value_prefix)) warn_of_mistyped_value(name, kinds, game);
    }
  }
  for (const ConfigNode& keys : entries_of(file, "controls")) warn_of_control_key(keys, game);
  if (game.packed.size() > slow_world_bytes) {
    game.warnings.push_back(
        fmt::format("{}: each player downloads {} MB of map, images and sounds to join, which on a slow link "
                    "needs a higher --join-seconds",
                    file.place, game.packed.size() / 1'000'000));
  }
}

}  // namespace tilewire::content
