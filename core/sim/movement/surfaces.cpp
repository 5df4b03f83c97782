#include "sim/movement/surfaces.hpp"

#include <algorithm>
#include <tuple>

#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

/// How far below its feet a body feels the ground or a ladder.
constexpr float foot_reach = 0.05F;

bool holds_point(const Convex& shape, Vec2 point) {
  return gap(Convex::circle(point, 0), shape).distance <= 0;
}

/// Calls `visit(body, surface, piece)` with the pieces near an area that have a surface, oldest body first.
template <class Visit>
void visit_surfaces_of_bodies(const BodyStore& store, const Body& except, const Rect& area, Visit visit) {
  if (!store.compiled().surfaces().on_bodies) return;
  thread_local std::vector<Body*> near;
  store.physics().near(area, near);
  for (const Body* other : near) {
    if (other == &except || other->ghost) continue;
    for_each_piece(*other->kind, other->motion, [&](PartIndex part, const Convex& piece) {
      if (const Surface& surface = other->kind->material_of(part).surface; surface != Surface{})
        visit(*other, surface, piece);
    });
  }
}

}  // namespace

ClassSet classes_at(const TileMap& tiles, Vec2 point, ClassSet among) {
  ClassSet found = 0;
  for (const TilePiece& piece : tiles.pieces(grown(Rect::around(point, {}), skin), among)) {
    if (holds_point(piece.shape, point)) found |= class_bit(piece.tile_class);
  }
  return found;
}

Surface surface_under_centre(const BodyStore& store, const Body& body) {
  const Vec2 centre = body.motion.position;
  const Rect area = grown(Rect::around(centre, {}), skin);
  Surface found;
  for (const TilePiece& piece : store.tiles().pieces(area, store.compiled().surfaces().classes)) {
    if (holds_point(piece.shape, centre)) found = store.def().classes[piece.tile_class].material.surface;
  }
  visit_surfaces_of_bodies(store, body, area, [&](const Body&, const Surface& surface, const Convex& piece) {
    if (holds_point(piece, centre)) found = surface;
  });
  return found;
}

Surface surface_of_ground(const BodyStore& store, const Body& body, std::span<const SolverContact> contacts) {
  const Vec2 foot{body.motion.position.x, body.shape_bounds().bottom() + foot_reach};
  // The server and the client must choose alike, whatever order Box2D lists the contacts in.
  const auto rank = [&](const Obstacle& ground) {
    const bool is_below = ground.body != nullptr
                              ? overlap(ground.body->bounds(), Rect::around(foot, {}))
                              : classes_at(store.tiles(), foot, class_bit(ground.tile_class)) != 0;
    return std::tuple{is_below, ground.body != nullptr ? ground.body->id() : BodyId::none, ground.part,
                      ground.tile_class};
  };
  const Obstacle* best = nullptr;
  for (const SolverContact& contact : contacts) {
    if (faces_up(-contact.normal) && (best == nullptr || rank(contact.other) > rank(*best)))
      best = &contact.other;
  }
  return best != nullptr ? best->material(store.def()).surface : Surface{};
}

std::optional<Ladder> find_ladder(const BodyStore& store, const Body& body) {
  const Rect own = body.shape_bounds();
  // A body that only borders on a ladder does not reach it.
  const float inset = std::min(foot_reach, own.width / 4);
  const Convex reach =
      Convex::box({own.x + inset, own.y + inset, own.width - 2 * inset, own.height - inset + foot_reach});
  std::optional<Ladder> found;
  const auto offer = [&](const Surface& surface, const Convex& piece, Vec2 velocity) {
    const float top = bounds(piece).y;
    if (surface.climb && (!found || top < found->top) && intersect(reach, piece))
      found = {surface, top, velocity};
  };
  for (const TilePiece& piece : store.tiles().pieces(bounds(reach), store.compiled().surfaces().climbable))
    offer(store.def().classes[piece.tile_class].material.surface, piece.shape, {});
  visit_surfaces_of_bodies(store, body, bounds(reach),
                           [&](const Body& other, const Surface& surface, const Convex& piece) {
                             offer(surface, piece, other.motion.velocity);
                           });
  return found;
}

}  // namespace tilewire::sim
