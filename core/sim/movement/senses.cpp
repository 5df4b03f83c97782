// What a controller can ask about the world around its body.
#include <fmt/core.h>

#include <algorithm>

#include "sim/contacts/touch.hpp"
#include "sim/def/validation.hpp"
#include "sim/math/units.hpp"
#include "sim/movement/ground.hpp"
#include "sim/movement/surfaces.hpp"
#include "sim/store/ray_cast.hpp"
#include "tilewire/controller.hpp"

namespace tilewire {
namespace {

/// A body rests against something solid that is this near.
constexpr float resting_reach = 0.02F;

std::vector<std::string_view> names_of(sim::ClassSet classes, const sim::WorldDef& def) {
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < def.classes.size(); ++i) {
    if ((classes >> i & 1) != 0) names.emplace_back(def.classes[i].name);
  }
  return names;
}

/// Collects the nearest gap between a body's own shape and each thing around it.
class TouchList {
 public:
  TouchList(const sim::BodyStore& store, sim::Body& body) : store_(&store), body_(&body) {}

  /// The pieces of one thing must come one after the other.
  void measure(const sim::Obstacle& thing, const sim::Convex& piece) {
    for (const sim::Convex& local : body_->kind->shape) {
      const sim::Gap found = sim::gap(body_->piece(local), piece);
      if (found.distance > resting_reach) continue;
      const bool solid = store_->is_solid({body_, thing, found.normal, found.distance});
      if (solid || sim::intersect(body_->piece(local), piece)) add(thing, found, solid);
    }
  }

  std::vector<Touching> take() { return std::move(all_); }

 private:
  /// A floor and a wall of one class are two entries, but two tiles of one floor are not.
  void add(const sim::Obstacle& thing, const sim::Gap& found, bool solid) {
    const Party party = sim::Identity::of(thing, store_->def()).party(store_->def());
    for (std::size_t i = all_.size(); i-- > 0;) {
      const Touching& known = all_[i];
      if (known.party.id() != party.id() || known.party.kind() != party.kind() ||
          known.party.part() != party.part())
        break;
      if (known.solid != solid || (solid && dot(known.normal, found.normal) < 0.5F)) continue;
      if (found.distance < distances_[i])
        std::tie(all_[i].normal, distances_[i]) = std::pair{found.normal, found.distance};
      return;
    }
    all_.push_back({party, found.normal, solid});
    distances_.push_back(found.distance);
  }

  const sim::BodyStore* store_;
  sim::Body* body_;
  std::vector<Touching> all_;
  std::vector<float> distances_;
};

}  // namespace

bool DrivenBody::blocked(const Rect& area) const {
  return store_->tiles().blocked(area, store_->tiles().stopping(body_->properties.filter));
}

std::optional<Ground> DrivenBody::ground(float heading) const {
  return sim::find_ground(*store_, *body_, heading);
}

Surface DrivenBody::surface() const { return sim::surface_under(*store_, *body_); }

std::vector<std::string_view> DrivenBody::classes_at(Vec2 point) const {
  if (!sim::finite(point)) throw Error("classes_at: the point is not a number");
  return names_of(sim::classes_at(store_->tiles(), point, sim::all_bits), store_->def());
}

std::vector<std::string_view> DrivenBody::classes_under() const {
  const Vec2 down{0, body_->kind->stands ? 2 * resting_reach : 0};
  sim::ClassSet found = 0;
  for (const sim::Convex& local : body_->kind->shape) {
    const sim::Convex own = sim::placed(body_->piece(local), down, 0);
    for (const sim::TilePiece& piece : store_->tiles().pieces(sim::bounds(own), sim::all_bits)) {
      if (sim::intersect(own, piece.shape)) found |= sim::class_bit(piece.tile_class);
    }
  }
  return names_of(found, store_->def());
}

std::optional<RayHit> DrivenBody::cast_ray(Vec2 from, Vec2 to) const {
  const sim::Ray ray{from, unit(to - from), length(to - from)};
  if (!sim::in_world(from) || !(ray.range <= sim::limits::ray.most))
    throw Error(fmt::format("cast_ray: the ray is not made of numbers, or is over {} tiles long",
                            sim::limits::ray.most));
  const auto found = ray.range > 0 ? sim::cast_ray(*store_, ray, {.as = body_}) : std::nullopt;
  if (!found) return std::nullopt;
  return sim::hit_of(*found, ray, store_->def());
}

std::vector<Touching> DrivenBody::touching() const {
  const Rect area = sim::grown(bounds(), resting_reach + 2 * sim::skin);
  TouchList list(*store_, *body_);
  std::vector<sim::TilePiece> pieces = store_->tiles().pieces(area, sim::all_bits);
  std::ranges::stable_sort(pieces, {}, &sim::TilePiece::tile_class);
  for (const sim::TilePiece& piece : pieces) list.measure({.tile_class = piece.tile_class}, piece.shape);
  for (const sim::Convex& wall : store_->physics().walls()) list.measure({}, wall);
  std::vector<sim::Body*> near;
  store_->physics().near(area, near);
  for (sim::Body* other : near) {
    if (other == body_ || other->ghost) continue;
    sim::for_each_piece(*other->kind, other->motion, [&](sim::PartIndex part, const sim::Convex& piece) {
      list.measure({.body = other, .part = part}, piece);
    });
  }
  return list.take();
}

}  // namespace tilewire
