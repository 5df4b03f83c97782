#include "content/review/mechanics_review.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tilewire::content {
namespace {

bool has_move(const sim::Kind& kind, std::string_view type) { return kind.move && kind.move->type == type; }

void warn_of_surface(const ConfigNode& table, const sim::Filter& filter, const Surface& surface, Game& game) {
  const ConfigNode* node = table.find("surface");
  if (node == nullptr) return;
  const std::vector<sim::Kind>& kinds = game.def().kinds;
  const auto warn = [&](std::string_view why) {
    game.warnings.push_back(fmt::format("{}: {}", node->place, why));
  };
  if (surface.climb &&
      std::ranges::none_of(kinds, [](const sim::Kind& kind) { return has_move(kind, "platformer"); }))
    warn(R"("climb" has no effect in a game without a platformer)");
  const ConfigNode* one_way = table.find("one_way");
  for (const sim::Kind& kind : kinds) {
    if (!kind.move) continue;
    const bool is_solid = sim::relate(kind.filter, filter).collides;
    const bool must_overlap = !kind.stands || (surface.climb && (one_way == nullptr || !one_way->flag()));
    if (is_solid && must_overlap) {
      return warn(
          fmt::format(R"("{}" collides with "{}", so it never gets onto this surface; set sensor = true)",
                      kind.name, table.key));
    }
    if (filter.sensor && kind.stands && !surface.climb) {
      return warn(
          fmt::format(R"("{}" cannot stand on a sensor, so this surface has no effect on it)", kind.name));
    }
  }
}

/// A mode can set values that no kind declares, so this is no error.
void warn_of_undeclared(const ConfigNode& name, const sim::Kind& kind, std::string_view result, Game& game) {
  if (kind.values.contains(name.text())) return;
  game.warnings.push_back(
      fmt::format(R"({}: "{}" is not among the values of "{}", so {} until the mode sets it)", name.place,
                  name.text(), kind.name, result));
}

void warn_of_names(const ConfigNode& table, const sim::Kind& kind, Game& game) {
  for (const ConfigNode& weapon : list_of(table, "weapons")) {
    if (const ConfigNode* ammo = weapon.find("ammo"))
      warn_of_undeclared(*ammo, kind, "the weapon is empty", game);
  }
  for (const ConfigNode& entry : entries_of(table, "line")) {
    for (const ConfigNode& name : entry.one_or_many()) warn_of_undeclared(name, kind, "it is 0", game);
  }
}

std::string_view newer_key_of(const sim::Weapon& weapon) {
  if (weapon.count > 1) return "count";
  if (!weapon.ammo.empty()) return "ammo";
  if (weapon.recoil != 0) return "recoil";
  return weapon.arc > 0 ? "arc" : "";
}

std::string_view newer_key_of(const sim::Kind& kind) {
  if (kind.material.surface != Surface{}) return "surface";
  if (kind.shoves) return "shoves";
  if (!kind.joints.empty()) return "joints";
  if (!kind.parts.empty()) return "parts";
  for (const sim::Weapon& weapon : kind.weapons) {
    if (!newer_key_of(weapon).empty()) return newer_key_of(weapon);
  }
  if (!has_move(kind, "top-down") && !has_move(kind, "platformer")) return "";
  const auto found = std::ranges::find_if(kind.move->settings, is_newer_move_key, &Settings::Entry::key);
  return found != kind.move->settings.end() ? std::string_view(found->key) : "";
}

}  // namespace

void warn_of_mechanics(const ConfigNode& file, Game& game) {
  const sim::WorldDef& def = game.def();
  for (std::size_t i = 0; const ConfigNode& table : entries_of(file, "tiles")) {
    const sim::TileClass& tile_class = def.classes[i++];
    warn_of_surface(table, tile_class.filter, tile_class.material.surface, game);
  }
  for (std::size_t i = 0; const ConfigNode& table : entries_of(file, "kinds")) {
    const sim::Kind& kind = def.kinds[i++];
    warn_of_surface(table, kind.filter, kind.material.surface, game);
    warn_of_names(table, kind, game);
  }
}

bool is_newer_move_key(std::string_view key) {
  return key == "recovery" || key == "climb_speed" || key == "drop_through";
}

// An old client can do without `removed_by` on tiles, `knockback` and `line`. It is then only corrected more
// often, or draws less.
std::string first_newer_key(const sim::WorldDef& def) {
  for (const sim::TileClass& tile_class : def.classes) {
    if (tile_class.material.surface != Surface{}) return fmt::format(R"("surface" of "{}")", tile_class.name);
  }
  for (const sim::Kind& kind : def.kinds) {
    if (const std::string_view key = newer_key_of(kind); !key.empty())
      return fmt::format(R"("{}" of "{}")", key, kind.name);
  }
  return "";
}

}  // namespace tilewire::content
