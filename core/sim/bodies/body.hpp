// A body in the simulation. Its fields are grouped by how often they change, which decides how each is sent
// to clients.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/bodies/command.hpp"
#include "sim/bodies/pose.hpp"
#include "sim/bodies/solver_state.hpp"
#include "tilewire/controller.hpp"

namespace tilewire::sim {

/// A slot holds from minus this to this.
inline constexpr float slot_limit = 500000;
/// The most bodies that one body can be passing through at a time.
inline constexpr std::size_t max_passing = 16;

/// The velocity that impulses have given to a body which has no inertia, in steps of 1/4096 tile a second.
struct Knockback {
  std::int32_t x = 0;
  std::int32_t y = 0;
  /// The ticks since the last impulse.
  std::int32_t age = 0;

  bool operator==(const Knockback&) const = default;
};

/// Everything besides motion that a body keeps from one tick to the next. Snapshots carry it and a rollback
/// restores it, so new state that affects the step belongs here.
struct RollbackState {
  Command command{};
  NextCommand next_command{};
  std::array<std::int32_t, ControllerSetup::max_slots> slots{};
  std::array<std::int32_t, max_weapons> cooldowns{};
  /// The bodies that a veto has let it pass through, until they are apart again.
  std::vector<BodyId> passing{};
  Knockback knockback{};
  /// For so many more ticks it passes through one-way surfaces.
  std::int32_t dropping = 0;
  bool climbing = false;

  bool operator==(const RollbackState&) const = default;
};

/// The part of a body that seldom changes, and is sent to clients only then. The step changes nothing here
/// but the joints that break, and the values in store/step_values.hpp.
struct BodyProperties {
  BodyId id{};
  KindIndex kind = 0;
  Filter filter{};
  BodyType type = BodyType::dynamic;
  PlayerId player{};
  std::optional<std::int64_t> tag{};
  Tick born{};
  /// Where a static body stands, or where a path starts.
  Vec2 anchor{};
  float anchor_angle = 0;
  /// For a shot: the body, player and weapon that fired it, and which of that weapon's `count` it is.
  /// Together with `born`, they identify the shot on both the server and the client.
  BodyId shooter{};
  PlayerId owner{};
  std::uint32_t weapon = 0;
  std::uint32_t pellet = 0;
  /// The body that this one is attached to.
  BodyId carrier{};
  Vec2 carry_offset{};
  /// Set if it turns with its carrier: its angle minus the carrier's.
  std::optional<float> carry_angle{};
  /// Counts its teleports, so that clients do not interpolate across one.
  std::uint32_t teleports = 0;
  /// Its controller gets neutral input.
  bool frozen = false;
  /// The last tick in which it is frozen, if that is known. A client can then predict the end of a countdown.
  std::optional<Tick> thaws{};
  Values values{};
  /// See `Kind::booleans`.
  std::vector<std::string> booleans{};
  /// The joints that were made for this body, oldest first.
  std::vector<Joint> joints{};

  /// A new body of a kind, with the kind's defaults.
  static BodyProperties of(const WorldDef& def, KindIndex kind);
  /// Makes this body a shot that `source` has fired.
  void fired_by(const BodyProperties& source);
  bool frozen_at(Tick tick) const { return frozen && !(thaws && tick > *thaws); }
  bool operator==(const BodyProperties&) const = default;
};

/// The part of a body that a step changes, and that a snapshot carries for each predicted body.
struct BodyState {
  BodyId id{};
  Motion motion{};
  RollbackState rollback{};
  SolverState solver{};
  /// For each weapon that needs it. Only the body's player gets this, because the value may be private.
  std::vector<double> ammo{};

  bool operator==(const BodyState&) const = default;
};

/// A controller's request to follow the terrain during one tick. See movement/terrain.hpp.
struct TerrainFollowing {
  /// What the body stands on. Not set in the air.
  std::optional<Ground> ground{};
  /// The body's velocity going into the physics step.
  Vec2 velocity{};

  Vec2 ground_velocity() const { return ground ? ground->velocity : Vec2{}; }
};

struct Proxy;

struct Body {
  const Kind* kind = nullptr;
  BodyProperties properties{};
  Motion motion{};
  RollbackState rollback{};

  /// Counts the changes to `properties`.
  std::uint32_t revision = 0;
  /// The platform on a path that it stands on.
  BodyId riding{};
  std::optional<Tick> last_fired{};
  /// A ghost exists only in a client's prediction. It is a distant body that is added for one step, so that
  /// the player's own shots can hit it.
  bool ghost = false;
  /// For how many more steps it is in `BodyStore::active`, if nothing happens to it.
  std::int32_t active_ticks = 0;

  // These fields describe the current tick, or between steps the last one.
  /// Its motion at the start of the tick.
  Motion before{};
  /// The buttons that went down. They are cleared from `rollback.command`, so that a press counts only once.
  Buttons pressed = 0;
  /// It is new, or was moved or changed between steps, so its contacts must be measured again.
  bool disturbed = true;
  std::optional<TerrainFollowing> following{};
  /// It moved or was disturbed in the last step, so its contacts were measured again.
  bool changed = true;
  /// Why the step wants it removed, and where it was at that moment.
  std::optional<Removal> pending_removal{};
  Vec2 removal_position{};

  /// Its counterpart in Box2D.
  Proxy* proxy = nullptr;

  BodyId id() const { return properties.id; }
  bool active() const { return active_ticks > 0; }
  /// An attached body or a ghost is kinematic, whatever type its properties give.
  BodyType type() const {
    return properties.carrier != BodyId::none || ghost ? BodyType::kinematic : properties.type;
  }
  bool dynamic() const { return type() == BodyType::dynamic; }
  /// Whether a controller moves it.
  bool driven() const { return kind->move.has_value() && dynamic(); }
  bool moved() const { return motion.position != before.position || motion.angle != before.angle; }
  float shape_angle() const { return sim::shape_angle(*kind, motion); }
  /// One convex piece of a part, in map coordinates.
  Convex piece(const Convex& local, PartIndex part = 0) const {
    return place_piece(*kind, motion, part, local);
  }
  Rect shape_bounds() const { return sim::shape_bounds(*kind, motion); }
  /// With all its parts.
  Rect bounds() const { return sim::bounds(*kind, motion); }
  Filter filter_of(PartIndex part) const;
};

/// Whether neither damping nor gravity changes the velocity of a dynamic body of this kind.
inline bool coasts(const Kind& kind, const WorldDef& def) {
  return kind.damping == 0 && def.gravity * kind.gravity_scale == Vec2{};
}
bool follows_path(const Kind& kind, const BodyProperties& properties);
inline bool follows_path(const Body& body) { return follows_path(*body.kind, body.properties); }
/// An anchored body is static or follows a path. Its place at any tick can be computed from its properties.
inline bool is_anchored(const Kind& kind, const BodyProperties& properties) {
  return (properties.type == BodyType::fixed && properties.carrier == BodyId::none) ||
         follows_path(kind, properties);
}
/// A static body of the server's is like a tile for a client: only the server changes it, so a rollback
/// leaves it alone. A player's body is the exception, because its weapons are predicted.
bool outlasts_rollback(const BodyProperties& properties);
/// The motion of an attached body. It keeps `angle` unless it turns with its carrier.
Motion carried_motion(const BodyProperties& properties, float angle, const Kind& carrier,
                      const Motion& carrier_motion);

/// What a body can touch: a part of another body, the tiles of one class, or (if neither is set) the edge of
/// the map.
struct Obstacle {
  Body* body = nullptr;
  ClassIndex tile_class = no_class;
  PartIndex part = 0;

  bool is_edge() const { return body == nullptr && tile_class == no_class; }
  const Material& material(const WorldDef& def) const;
  Vec2 velocity() const { return body != nullptr ? body->motion.velocity : Vec2{}; }
  bool dynamic() const { return body != nullptr && body->dynamic(); }
};

/// A contact between a body and an obstacle, as the physics solver sees it.
struct SolverContact {
  Body* body = nullptr;
  Obstacle other{};
  Vec2 normal{};  ///< From the body to the obstacle.
  float separation = 0;
  /// The part of `body` that has the contact.
  PartIndex part = 0;

  const Material& own_material() const { return body->kind->material_of(part); }
  /// The same contact from the other body's side.
  SolverContact reversed() const {
    return {other.body, {.body = body, .part = part}, -normal, separation, other.part};
  }
};

/// How a part of a body and an obstacle interact: the result of their filters, with the exceptions for shots,
/// ghosts, and attached or joined bodies.
Relation relate(const Body& body, PartIndex part, const Obstacle& other, const WorldDef& def, Tick now);
/// The gap between a part of `a`, moved by `shift_a`, and a part of `b`.
Gap gap(const Body& a, PartIndex part_a, const Body& b, PartIndex part_b, Vec2 shift_a = {});
/// The same for the two bodies' own shapes.
inline Gap gap(const Body& a, const Body& b, Vec2 shift_a = {}) { return gap(a, 0, b, 0, shift_a); }

/// Calls `visit(part of a, part of b)` for each pair. Named parts come before a body's own shape, so that a
/// shot which reaches a weak spot and the body at once hits the weak spot.
template <class Visit>
void for_each_part_pair(const Body& a, const Body& b, Visit visit) {
  for (PartIndex part_a = a.kind->part_count(); part_a-- > 0;) {
    for (PartIndex part_b = b.kind->part_count(); part_b-- > 0;) visit(part_a, part_b);
  }
}

}  // namespace tilewire::sim
