// A pair that touches, in the form that the simulation uses. Modes and clients see it as a `Contact`.
#pragma once

#include <optional>
#include <vector>

#include "sim/store/ray_cast.hpp"
#include "tilewire/contact.hpp"

namespace tilewire::sim {

/// Identifies a pair: two bodies (the older first), a body and a tile class, or a body and the edge of the
/// map.
struct PairKey {
  BodyId body{};
  BodyId other{};
  ClassIndex tile_class = no_class;
  /// Set only for a `per_cell` tile class.
  Cell cell{};
  /// Each part of a body has contacts of its own.
  PartIndex part = 0;
  PartIndex other_part = 0;

  static PairKey of(const Body& body, const Obstacle& other, PartIndex part = 0);
  bool involves(BodyId id) const { return body == id || other == id; }
  auto operator<=>(const PairKey&) const = default;
};

/// One side of a pair. It is a copy, so an event can still describe a body that has been removed.
struct Identity {
  BodyId id{};
  KindIndex kind = 0;
  ClassIndex tile_class = no_class;
  Team team{};
  PlayerId player{};
  PlayerId owner{};
  std::optional<std::int64_t> tag{};
  PartIndex part = 0;

  static Identity of(const BodyProperties& properties, PartIndex part = 0);
  static Identity of(const Obstacle& obstacle, const WorldDef& def);
  Party party(const WorldDef& def, std::vector<Cell> cells = {}) const;
};

/// The result of a ray cast, as modes and controllers get it.
RayHit hit_of(const RayResult& result, const Ray& ray, const WorldDef& def);

struct Touch {
  PairKey key{};
  Identity a{};
  Identity b{};
  bool solid = false;
  Vec2 point{};
  Vec2 normal{};
  float impulse = 0;
  std::vector<Cell> cells{};

  Contact contact(ContactPhase phase, const WorldDef& def) const;
};

/// A touch as it was measured at one moment of a tick.
struct ContactSample {
  Touch touch{};
  /// False for a solid pair that is only close. That keeps a contact open, but does not begin one.
  bool touching = false;
  bool at_end_of_tick = false;
};

}  // namespace tilewire::sim
