#include "nav/scene/terrain.hpp"

#include <algorithm>
#include <cmath>

namespace tilewire::nav {
namespace {

constexpr float bucket_size = 2;
constexpr int work_per_bucket = 40;
/// How far a way may lead over a side of the map that has no edge.
constexpr float reach_beyond_map = 32;

Cell bucket_at(Vec2 point) {
  return {static_cast<int>(std::floor(point.x / bucket_size)),
          static_cast<int>(std::floor(point.y / bucket_size))};
}

Rect area_of(Cell bucket) {
  return {static_cast<float>(bucket.x) * bucket_size, static_cast<float>(bucket.y) * bucket_size, bucket_size,
          bucket_size};
}

Rect widened(const Rect& area, Vec2 by) {
  return {area.x - by.x, area.y - by.y, area.width + 2 * by.x, area.height + 2 * by.y};
}

Piece make_piece(const sim::Convex& shape, Role role, const sim::Material& material) {
  const Rect box = sim::bounds(shape);
  const bool is_box = shape.count == 4 && sim::signed_area(shape.points()) > 0.999F * box.width * box.height;
  return {box, role, is_box, material.surface, material.spring, shape};
}

Rect usable_area(const sim::WorldDef& def) {
  const auto beyond = [&](sim::Side side) {
    return def.edges[side] == sim::Edge::none ? reach_beyond_map : 0;
  };
  const Rect map = def.map.bounds();
  return {map.x - beyond(sim::left_side), map.y - beyond(sim::top_side),
          map.width + beyond(sim::left_side) + beyond(sim::right_side),
          map.height + beyond(sim::top_side) + beyond(sim::bottom_side)};
}

}  // namespace

Terrain::Terrain(Scene& scene, const Profile& profile, float reach)
    : scene_(&scene),
      profile_(profile),
      margin_(profile.mover->hull.extent() + Vec2{reach, reach}),
      bounds_(usable_area(scene.store->def())) {
  const std::vector<sim::TileClass>& classes = scene.store->def().classes;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    if (role_of(classes[i].filter, classes[i].material))
      classes_ |= sim::class_bit(static_cast<sim::ClassIndex>(i));
  }
}

std::optional<Role> Terrain::role_of(const sim::Filter& filter, const sim::Material& material) const {
  const sim::Relation relation = sim::relate(profile_.filter, filter);
  if (relation.removes_a) return Role::deadly;
  if (relation.collides && !relation.removes_b) return material.one_way ? Role::one_way : Role::wall;
  if (material.surface != Surface{}) return Role::open;
  return std::nullopt;
}

const std::vector<Piece>& Terrain::look_up(Vec2 point) {
  const Cell cell = bucket_at(point);
  Bucket& bucket = buckets_[cell];
  if (!bucket) {
    bucket = read(cell);
    scene_->budget.spend(work_per_bucket + std::ssize(*bucket));
  }
  last_ = &bucket;
  last_area_ = area_of(cell);
  return *bucket;
}

std::vector<Piece> Terrain::read(Cell bucket) const {
  const sim::BodyStore& store = *scene_->store;
  const Rect area = widened(area_of(bucket), margin_);
  std::vector<Piece> pieces;
  for (const sim::TilePiece& tile : store.tiles().pieces(area, classes_)) {
    const sim::TileClass& tile_class = store.def().classes[tile.tile_class];
    Role role = role_of(tile_class.filter, tile_class.material).value();
    if (role == Role::wall && (profile_.clearable & sim::class_bit(tile.tile_class)) != 0)
      role = Role::clearable;
    pieces.push_back(make_piece(tile.shape, role, tile_class.material));
  }
  for (const sim::Convex& wall : store.physics().walls()) {
    if (sim::overlap(sim::bounds(wall), area))
      pieces.push_back(make_piece(wall, profile_.filter.removed_by.edge ? Role::deadly : Role::wall, {}));
  }

  thread_local std::vector<sim::Body*> near;
  store.physics().near(area, near);
  for (const sim::Body* body : near) {
    if (!scene_->resting.has(body->id())) continue;
    sim::for_each_piece(*body->kind, body->motion, [&](sim::PartIndex part, const sim::Convex& shape) {
      const sim::Material& material = body->kind->material_of(part);
      std::optional<Role> role = role_of(body->filter_of(part), material);
      if (body->dynamic() && (role == Role::wall || role == Role::one_way)) role = Role::crate;
      // A platformer pushes a crate, or hops over it, when it meets one.
      if (role == Role::crate && profile_.mover->is_platformer) return;
      if (role && sim::overlap(sim::bounds(shape), area))
        pieces.emplace_back(make_piece(shape, *role, material)).is_of_body = true;
    });
  }
  return pieces;
}

Terrain::Change Terrain::refresh(const Rect& area) {
  const auto walls_of = [](std::vector<Piece> pieces) {
    std::erase_if(pieces, [](const Piece& piece) {
      return piece.role == Role::crate || piece.role == Role::clearable;
    });
    return pieces;
  };
  const Rect affected = widened(area, margin_);
  const Cell first = bucket_at({affected.x, affected.y});
  const Cell last = bucket_at({affected.right(), affected.bottom()});
  Change change = Change::none;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      Bucket* bucket = buckets_.find({x, y});
      if (bucket == nullptr || !*bucket) continue;
      std::vector<Piece> now = read({x, y});
      if (now == **bucket) continue;
      change = std::max(change, walls_of(now) == walls_of(**bucket) ? Change::costs : Change::walls);
      *bucket = std::move(now);
    }
  }
  return change;
}

}  // namespace tilewire::nav
