// Finds the surface that acts on a body: ice, mud, a belt or a ladder.
#pragma once

#include <optional>
#include <span>

#include "sim/store/body_store.hpp"

namespace tilewire::sim {

/// Those of these classes that have a tile at a point.
ClassSet classes_at(const TileMap& tiles, Vec2 point, ClassSet among);

/// The surface under a body's centre. A body's counts before a tile's, a newer body's before an older one's,
/// and a higher layer's before a lower one's.
Surface surface_under_centre(const BodyStore& store, const Body& body);
/// The surface of those contacts that hold a body up. Of several, the one below its centre counts.
Surface surface_of_ground(const BodyStore& store, const Body& body, std::span<const SolverContact> contacts);

struct Ladder {
  Surface surface{};
  /// The y of the top of the highest tile or shape that the body reaches.
  float top = 0;
  Vec2 velocity{};
};

/// The surface with `climb` that a body overlaps, or stands on.
std::optional<Ladder> find_ladder(const BodyStore& store, const Body& body);

}  // namespace tilewire::sim
