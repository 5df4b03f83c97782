// A body in the simulation. Its parts are split by how often they change, which decides how each is sent to
// clients.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/bodies/command.hpp"
#include "sim/def/definition.hpp"
#include "tilewire/controller.hpp"

namespace tilewire::sim {

struct Motion {
  Vec2 position{};
  Vec2 velocity{};
  float angle = 0;
  float spin = 0;  ///< In degrees a second.

  Motion rounded() const;
  bool operator==(const Motion&) const = default;
};

/// Interpolates between two motions. `share` runs from 0 to 1.
Motion between(const Motion& from, const Motion& to, float share);

/// The most bodies that one body can be passing through at a time.
inline constexpr std::size_t max_passing = 16;

/// Everything besides motion that a body keeps from one tick to the next. Snapshots carry it and a rollback
/// restores it, so new state that affects the step belongs here.
struct RollbackState {
  Command command{};
  std::array<std::int32_t, ControllerSetup::max_slots> slots{};
  std::array<std::int32_t, max_weapons> cooldowns{};
  /// The bodies that a veto has let it pass through, until they are apart again.
  std::vector<BodyId> passing{};

  bool operator==(const RollbackState&) const = default;
};

/// The part of a body that only the mode changes. It is sent to clients only when it changes.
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
  /// For a shot: the body, player and weapon that fired it. Together with `born`, they identify the shot on
  /// both the server and the client.
  BodyId shooter{};
  PlayerId owner{};
  std::uint32_t weapon = 0;
  /// The body that this one is attached to.
  BodyId carrier{};
  Vec2 carry_offset{};
  /// Counts its teleports, so that clients do not interpolate across one.
  std::uint32_t teleports = 0;
  /// Its controller gets neutral input.
  bool frozen = false;
  /// The last tick in which it is frozen, if that is known. A client can then predict the end of a countdown.
  std::optional<Tick> thaws{};
  Values values{};
  /// See `Kind::booleans`.
  std::vector<std::string> booleans{};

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
  /// Its state, rounded as it is on the wire.
  BodyState state() const { return {id(), motion.rounded(), rollback}; }
  /// An attached body or a ghost is kinematic, whatever type its properties give.
  BodyType type() const {
    return properties.carrier != BodyId::none || ghost ? BodyType::kinematic : properties.type;
  }
  bool dynamic() const { return type() == BodyType::dynamic; }
  /// Whether a controller moves it.
  bool driven() const { return kind->move.has_value() && dynamic(); }
  bool moved() const { return motion.position != before.position || motion.angle != before.angle; }
  float shape_angle() const { return kind->shape_turns() ? motion.angle : 0; }
  /// One part of its shape, in world coordinates.
  Convex piece(const Convex& local) const { return placed(local, motion.position, shape_angle()); }
  Rect bounds() const;
};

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
Rect bounds(const Kind& kind, const Motion& motion);

/// What a body can touch: another body, the tiles of one class, or (if neither is set) the edge of the map.
struct Obstacle {
  Body* body = nullptr;
  ClassIndex tile_class = no_class;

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

  /// The same contact from the other body's side.
  SolverContact reversed() const { return {other.body, {.body = body}, -normal, separation}; }
};

/// How a body and an obstacle interact: the result of their filters, with the exceptions for shots, ghosts
/// and attached bodies.
Relation relate(const Body& body, const Obstacle& other, const WorldDef& def, Tick now);
/// The gap between the nearest parts of two bodies, with `a` moved by `shift_a`.
Gap gap(const Body& a, const Body& b, Vec2 shift_a = {});

}  // namespace tilewire::sim
