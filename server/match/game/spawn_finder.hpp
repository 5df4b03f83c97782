// Finds a safe place for a player to enter the world.
#pragma once

#include "content/game.hpp"
#include "sim/math/random.hpp"
#include "sim/store/body_store.hpp"

namespace tilewire::match {

/// The team's own spawn points. If it has none, those without a team. If there are none either, the whole
/// map.
std::vector<content::Spawn> spawns_for(const content::Game& game, Team team);

/// A place at one of these spawn points that is clear of tiles, and if possible also of bodies and enemies.
/// If tiles block them all, the nearest free place.
sim::Motion find_spawn(std::vector<content::Spawn> spawns, const sim::BodyStore& store,
                       const sim::BodyProperties& properties, sim::Random& random);

/// Whether a body of this kind fits among the tiles anywhere at a spawn point.
bool has_room(const content::Spawn& spawn, const sim::TileMap& tiles, const sim::BodyProperties& properties);

}  // namespace tilewire::match
