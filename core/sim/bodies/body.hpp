// A body, split by how often each part changes and so by how it travels.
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

/// The motion a share of the way from one to the other.
Motion between(const Motion& from, const Motion& to, float share);

inline constexpr std::size_t max_passing = 16;

/// All that the step remembers of a body beside its motion. Prediction is exact because a rewind restores it.
struct RollbackState {
  Command command{};
  std::array<std::int32_t, ControllerSetup::max_slots> slots{};
  std::array<std::int32_t, max_weapons> cooldowns{};
  /// The bodies that a veto has let it pass, until they part.
  std::vector<BodyId> passing{};

  bool operator==(const RollbackState&) const = default;
};

/// What changes only when the mode says so.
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
  /// For a shot: who fired it, and from which weapon. With `born`, that names it on both ends.
  BodyId shooter{};
  PlayerId owner{};
  std::uint32_t weapon = 0;
  BodyId carrier{};
  Vec2 carry_offset{};
  std::uint32_t teleports = 0;
  /// Its controller gets neutral input.
  bool frozen = false;
  /// The last tick for which it is frozen, if that is known, so that a client can predict its start.
  std::optional<Tick> thaws{};
  Values values{};

  /// A new body of a kind, with the kind's defaults.
  static BodyProperties of(const WorldDef& def, KindIndex kind);
  /// Makes it a shot of that body's.
  void fired_by(const BodyProperties& source);
  bool frozen_at(Tick tick) const { return frozen && !(thaws && tick > *thaws); }
  bool operator==(const BodyProperties&) const = default;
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
  /// In a client's world, a distant body that is there only for the player's own shots to meet.
  bool ghost = false;

  // These last for one tick.
  Motion before{};
  /// The presses that it had, which `rollback.command` forgets once they have counted.
  Buttons pressed = 0;
  /// New, or moved or changed from outside the step.
  bool disturbed = true;
  std::optional<Removal> pending_removal{};
  Vec2 removal_position{};

  /// Its counterpart in Box2D.
  Proxy* proxy = nullptr;

  BodyId id() const { return properties.id; }
  /// A carried body moves as its carrier does, whatever its own type.
  BodyType type() const {
    return properties.carrier != BodyId::none || ghost ? BodyType::kinematic : properties.type;
  }
  bool dynamic() const { return type() == BodyType::dynamic; }
  bool driven() const { return kind->move.has_value() && dynamic(); }
  bool moved() const { return motion.position != before.position || motion.angle != before.angle; }
  float shape_angle() const { return kind->shape_turns() ? motion.angle : 0; }
  Convex part(const Convex& local) const { return placed(local, motion.position, shape_angle()); }
  Rect bounds() const;
};

bool follows_path(const Kind& kind, const BodyProperties& properties);
inline bool follows_path(const Body& body) { return follows_path(*body.kind, body.properties); }
/// Whether a body's place is known from its facts alone.
inline bool is_anchored(const Kind& kind, const BodyProperties& properties) {
  return (properties.type == BodyType::fixed && properties.carrier == BodyId::none) ||
         follows_path(kind, properties);
}
Rect bounds(const Kind& kind, const Motion& motion);

/// What a body meets: another body, tiles of a class, or else the map's edge.
struct Obstacle {
  Body* body = nullptr;
  ClassIndex tile_class = no_class;

  bool is_edge() const { return body == nullptr && tile_class == no_class; }
  const Surface& surface(const WorldDef& def) const;
  Vec2 velocity() const { return body != nullptr ? body->motion.velocity : Vec2{}; }
  bool dynamic() const { return body != nullptr && body->dynamic(); }
};

/// A body against an obstacle, as the solver sees it.
struct SolverContact {
  Body* body = nullptr;
  Obstacle other{};
  Vec2 normal{};  ///< From the body to the obstacle.
  float separation = 0;

  /// The same from the other body's side.
  SolverContact reversed() const { return {other.body, {.body = body}, -normal, separation}; }
};

/// The filters' answer, and the exceptions for shots and carried bodies.
Relation relate(const Body& body, const Obstacle& other, const WorldDef& def, Tick now);
/// Between the nearest parts.
Gap gap(const Body& a, const Body& b, Vec2 shift_a = {});

}  // namespace tilewire::sim
