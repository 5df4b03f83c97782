#include "content/game_file/weapon_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "content/game_file/presentation_keys.hpp"
#include "sim/def/validation.hpp"

namespace tilewire::content {
namespace {

constexpr std::array<std::string_view, 6> first_weapon_keys{"button", "cooldown", "spawns",
                                                            "speed",  "ray",      "hits"};

/// Reads what the weapon fires: a shot, a ray or a swing.
void read_weapon_type(const ConfigNode& table, const KindContext& context, sim::Weapon& weapon) {
  const ConfigNode* type = table.one_of({"spawns", "ray", "arc"});
  if (type == nullptr) table.refuse(R"(needs "spawns", "ray" or "arc")");
  const auto refuse_keys = [&](std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      if (const ConfigNode* ineffective = table.find(key))
        ineffective->refuse(fmt::format("has no effect beside \"{}\"", type->key));
    }
  };
  if (type->key == "spawns") {
    refuse_keys({"hits", "reach"});
    weapon.spawns = static_cast<sim::KindIndex>(type->name_in("kind", context.kind_names));
    weapon.speed = read_speed(table.at("speed"), *context.def);
  } else if (type->key == "ray") {
    refuse_keys({"speed", "reach"});
    weapon.ray = type->real(sim::limits::ray);
  } else {
    refuse_keys({"speed", "count", "spread"});
    weapon.arc = type->real({1, sim::limits::arc.most});
    weapon.ray = table.at("reach").real(sim::limits::ray);
  }
}

sim::Weapon read_weapon(const ConfigNode& table, const KindContext& context) {
  const sim::WorldDef& def = *context.def;
  table.allow({first_weapon_keys, newer_weapon_keys});
  sim::Weapon weapon{.button = Buttons{1} << table.at("button").name_in("button", def.buttons),
                     .cooldown = std::max(1, def.ticks(table.at("cooldown").number(sim::limits::seconds)))};
  read_weapon_type(table, context, weapon);
  if (const ConfigNode* hits = table.find("hits")) weapon.hits = read_mask(*hits, def);
  if (const ConfigNode* count = table.find("count"))
    weapon.count = static_cast<std::uint32_t>(count->integer(1, sim::max_pellets));
  if (const ConfigNode* spread = table.find("spread")) {
    weapon.spread = spread->real(sim::limits::arc);
    if (weapon.count == 1) spread->refuse(R"(has no effect unless "count" is 2 or more)");
  }
  if (const ConfigNode* ammo = table.find("ammo")) weapon.ammo = read_label(*ammo);
  if (const ConfigNode* recoil = table.find("recoil")) weapon.recoil = recoil->real(sim::limits::impulse);
  if (const ConfigNode* knockback = table.find("knockback"))
    weapon.knockback = knockback->real({0, sim::limits::impulse.most});
  return weapon;
}

}  // namespace

std::vector<sim::Weapon> read_weapons(const ConfigNode& list, const KindContext& context) {
  if (list.list().size() > sim::max_weapons)
    list.refuse(fmt::format("lists {}, and the limit is {}", list.items.size(), sim::max_weapons));
  std::vector<sim::Weapon> weapons;
  for (const ConfigNode& table : list.items) weapons.push_back(read_weapon(table, context));
  return weapons;
}

void give_knockback_to_shots(sim::WorldDef& def) {
  std::map<std::pair<sim::KindIndex, float>, sim::KindIndex> variants;
  // The list grows in this loop, and a new variant may have weapons of its own.
  for (std::size_t i = 0; i < def.kinds.size(); ++i) {
    for (std::size_t w = 0; w < def.kinds[i].weapons.size(); ++w) {
      const sim::Weapon weapon = def.kinds[i].weapons[w];
      if (!weapon.spawns || def.kinds[*weapon.spawns].knockback == weapon.knockback) continue;
      const auto [variant, is_new] = variants.try_emplace({*weapon.spawns, weapon.knockback},
                                                          static_cast<sim::KindIndex>(def.kinds.size()));
      def.kinds[i].weapons[w].spawns = variant->second;
      if (is_new) def.kinds.emplace_back(sim::Kind(def.kinds[*weapon.spawns])).knockback = weapon.knockback;
    }
  }
}

}  // namespace tilewire::content
