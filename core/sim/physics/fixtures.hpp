// The links from Box2D's objects to Tilewire's, and the conversions between the two. Only physics/ includes
// this.
#pragma once

#include <box2d/b2_body.h>
#include <box2d/b2_collision.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_world.h>

#include <optional>
#include <utility>
#include <vector>

#include "sim/bodies/body.hpp"
#include "sim/physics/box_tree.hpp"

namespace tilewire::sim {

/// Identifies one outline of the map. A body collides only with the outlines that were traced for its filter.
struct OutlineKey {
  enum class Style : std::uint8_t { merged, tops_only, each_tile };

  ClassSet classes = 0;
  Style style = Style::merged;

  auto operator<=>(const OutlineKey&) const = default;
};

/// The user data of every fixture.
struct FixtureTag {
  Obstacle obstacle{};
  OutlineKey outline{};
  /// The fixture belongs to no body, and waits in the `Recycler`.
  bool kept = false;
};

/// A rectangle of chunks, including `first` and `last`.
struct ChunkRange {
  Cell first{};
  Cell last{-1, -1};

  bool operator==(const ChunkRange&) const = default;
};

/// A body's counterpart in Box2D.
struct Proxy {
  /// Between steps, exactly one of these three is set. The body is in Box2D, in the `Dormancy` or in the
  /// `FreeFlight`.
  b2Body* body = nullptr;
  std::optional<BoxTree::Leaf> leaf{};
  std::optional<std::uint32_t> flight{};
  int ticks_until_flight = 0;
  bool dynamic = false;
  /// Its contacts must be sorted again.
  bool has_new_contacts = false;
  /// A mark that is set only within `Dormancy::unneeded`.
  bool unneeded = false;
  /// A mark that is set only within `step_world`.
  bool in_joined_island = false;
  FixtureTag tag{};
  /// For the fixtures of the kind's `parts`.
  std::vector<FixtureTag> part_tags{};
  /// The angle to which those fixtures are turned, if the body in Box2D does not turn.
  float facing = 0;
  /// The outlines that each part needs.
  std::vector<std::pair<PartIndex, OutlineKey>> outlines{};
  /// The classes of all those outlines.
  ClassSet classes = 0;
  ChunkRange chunks{};
};

inline b2Vec2 to_box2d(Vec2 v) { return {v.x, v.y}; }
inline Vec2 from_box2d(b2Vec2 v) { return {v.x, v.y}; }
inline b2AABB to_box2d(const Rect& area) { return {{area.x, area.y}, {area.right(), area.bottom()}}; }

/// Calls `visit` with each fixture that may overlap an area.
template <class Visit>
void query(const b2World& world, const Rect& area, Visit visit) {
  struct Visitor : b2QueryCallback {
    explicit Visitor(Visit& v) : visit(&v) {}
    bool ReportFixture(b2Fixture* fixture) override {
      (*visit)(*fixture);
      return true;
    }
    Visit* visit;
  } visitor(visit);
  world.QueryAABB(&visitor, to_box2d(area));
}

/// Whether the two may ever collide or be reported, with the filters that they have now.
bool may_interact(const Body& body, PartIndex part, const Obstacle& other, const WorldDef& def);
/// The same for any parts of two bodies.
bool may_interact(const Body& body, Body& other, const WorldDef& def);

const FixtureTag& tag_of(b2Fixture& fixture);
/// Null for the tiles and the edges of the map.
Body* owner_of(b2Body& body);
/// None for the tiles and the edges of the map.
BodyId id_of(b2Fixture& fixture);
inline bool is_awake(const b2Body& body) { return body.GetType() != b2_staticBody && body.IsAwake(); }
void attach(b2Body& body, const b2Shape& shape, const Material& material, const FixtureTag& tag);
void attach(b2Body& body, const Convex& part, const Material& material, const FixtureTag& tag);
/// Makes the fixtures of a body that has just been created in Box2D.
void attach_parts(const Body& body);
/// Turns the fixtures of the kind's `parts` to where the body faces, if its body in Box2D does not turn.
void turn_parts(const Body& body);
/// Spreads the kind's mass evenly over its shape.
void set_mass(b2Body& body, const Kind& kind);

/// Copies a loaded body's motion from Box2D.
void read_motion(Body& body);

/// A summary of a contact manifold. The normal points from `a` to `b`.
struct Overlap {
  bool touching = false;
  Vec2 normal{};
  float separation = 0;
};
Overlap overlap_of(const b2Manifold& manifold, const b2Shape& a, const b2Transform& at_a, const b2Shape& b,
                   const b2Transform& at_b);
Overlap collide(const b2Shape& a, const b2Transform& at_a, const b2Shape& b, const b2Transform& at_b);

/// Whether only the skins of two polygons touch, corner to corner, and the shapes will slide past each other.
/// The solver would stop them completely, for example at the seam between two platforms.
bool only_grazing(b2Fixture& a, b2Fixture& b, Vec2 normal, float dt);

}  // namespace tilewire::sim
