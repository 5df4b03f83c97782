// Reads a kind's `weapons`.
#pragma once

#include "content/game_file/kind_keys.hpp"

namespace tilewire::content {

/// The keys of a weapon that release 0.1 did not have.
inline constexpr std::array<std::string_view, 7> newer_weapon_keys{"count",     "spread", "ammo", "recoil",
                                                                   "knockback", "arc",    "reach"};

std::vector<sim::Weapon> read_weapons(const ConfigNode& list, const KindContext& context);
/// Makes each weapon that has `knockback` fire a variant of its shot which has it too. Call it when all kinds
/// have been read.
void give_knockback_to_shots(sim::WorldDef& def);

}  // namespace tilewire::content
