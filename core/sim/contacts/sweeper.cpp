#include "sim/contacts/sweeper.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

/// The search aims at the first overlap, and accepts the second. Both are deep enough to count as touching.
constexpr float aimed_overlap = 0.006F;
constexpr float accepted_overlap = 0.002F;
constexpr int max_sweep_rounds = 64;

/// Finds the first time in the tick at which two convex shapes overlap, by conservative advancement: each
/// round moves on by the time that they need at least to close their gap.
///
/// `shift` is how far the first moves relative to the second, and `arc` how far turning moves their outlines.
/// Returns nothing if they overlap from the start, because that was measured in the last tick.
template <class GapAt>
std::optional<float> time_of_overlap(GapAt gap_at, Vec2 shift, float arc) {
  // `arc` is only an upper bound, so the search could otherwise use up its rounds beside a turning shape.
  const float least_advance = arc > 0 ? 1.0F / max_sweep_rounds : 0;
  float time = 0;
  for (int round = 0; round < max_sweep_rounds && time < 1; ++round) {
    const Gap now = gap_at(time);
    if (now.distance <= -accepted_overlap) return round > 0 ? std::optional(time) : std::nullopt;
    const float closing = dot(shift, now.normal) + arc;
    if (closing <= 0) break;
    time += std::max(least_advance, (now.distance + aimed_overlap) / closing);
  }
  return std::nullopt;
}

/// Whether Box2D finds the moment at which these two meet, or they are left to its solver.
bool is_left_to_box2d(const Body& fast, const Body& other, const Relation& relation) {
  if (fast.dynamic()) return !other.dynamic() || other.kind->bullet || relation.collides;
  // Box2D moves an attached body with the velocity of the last tick, which may not be the way that it went.
  return other.dynamic() && fast.properties.carrier == BodyId::none;
}

}  // namespace

Motion Sweeper::Travel::motion_at(float time) const {
  Motion motion = body->motion;
  motion.position -= shift * (1 - time);
  if (arc > 0) motion.angle = lerp_angle(body->before.angle, body->motion.angle, time);
  return motion;
}

Convex Sweeper::Travel::piece_at(PartIndex part, const Convex& local, float time) const {
  return place_piece(*body->kind, motion_at(time), part, local);
}

Rect Sweeper::Travel::bounds() const {
  const Rect end = grown(body->bounds(), arc + 2 * skin);
  return joined(end, moved(end, -shift));
}

Sweeper::Travel Sweeper::travel_of(const Body& body) const {
  // An attached body jumps when its carrier is teleported. It touches nothing on that way.
  const Body* root = body.properties.carrier != BodyId::none
                         ? store_->find(store_->attachments().root_of(body.id()))
                         : nullptr;
  const Body& mover = root != nullptr ? *root : body;
  Travel travel{&body, mover.motion.position - mover.before.position};
  if (body.motion.angle != body.before.angle && body.kind->shape_turns()) {
    const float turn = std::abs(std::remainder(body.motion.angle - body.before.angle, 360.0F));
    travel.arc = to_radians(turn) * store_->compiled().turning_radius(body.properties.kind);
  }
  return travel;
}

// Two bodies that each move by less than half of their thickness cannot pass through each other unnoticed.
bool Sweeper::needs_sweep(const Travel& travel) const {
  const Body& body = *travel.body;
  return !body.pending_removal && !(body.dynamic() && body.kind->bullet) &&
         travel.distance() > store_->compiled().thickness(body.properties.kind) / 2;
}

const std::vector<SweepHit>& Sweeper::sweep(std::span<Body* const> moved) {
  hits_.clear();
  float furthest = 0;
  for (const Body* body : moved) furthest = std::max(furthest, travel_of(*body).distance());
  for (Body* body : moved) {
    const Travel travel = travel_of(*body);
    if (!needs_sweep(travel)) continue;
    find_bodies(*body, travel, furthest, false);
    for (PartIndex part = 0; part < body->kind->part_count(); ++part) find_tiles(*body, part, travel);
  }
  return sorted_hits();
}

const std::vector<SweepHit>& Sweeper::sweep_so_far(Body& body) {
  hits_.clear();
  // An attached body has not yet been moved to its carrier.
  if (body.properties.carrier != BodyId::none) return hits_;
  if (const Travel travel = travel_of(body); needs_sweep(travel)) {
    find_bodies(body, travel, 0, true);
    for (PartIndex part = 0; part < body.kind->part_count(); ++part) find_tiles(body, part, travel);
  }
  return sorted_hits();
}

void Sweeper::find_bodies(Body& body, const Travel& travel, float margin, bool only_resting) {
  const Rect area = travel.bounds();
  store_->physics().near(grown(area, margin), near_);
  for (Body* other : near_) {
    if (other == &body || (only_resting && other->motion.velocity != Vec2{})) continue;
    for_each_part_pair(body, *other, [&](PartIndex part, PartIndex other_part) {
      const Obstacle target{.body = other, .part = other_part};
      const Relation relation = store_->relation(body, target, part);
      if (!relation.watched() || is_left_to_box2d(body, *other, relation)) return;
      const Travel others = travel_of(*other);
      if (!overlap(area, others.bounds())) return;
      for (const Convex& own : body.kind->shape_of(part)) {
        for (const Convex& theirs : other->kind->shape_of(other_part)) {
          const auto gap_at = [&](float time) {
            return gap(travel.piece_at(part, own, time), others.piece_at(other_part, theirs, time));
          };
          if (const auto time = time_of_overlap(gap_at, travel.shift - others.shift, travel.arc + others.arc))
            hits_.push_back({*time, &body, target, travel.motion_at(*time), others.motion_at(*time), part});
        }
      }
    });
  }
}

void Sweeper::find_tiles(Body& body, PartIndex part, const Travel& travel) {
  if (body.dynamic()) return;
  ClassSet watched = 0;
  for (std::size_t i = 0; i < store_->def().classes.size(); ++i) {
    const auto tile_class = static_cast<ClassIndex>(i);
    if (store_->relation(body, {.tile_class = tile_class}, part).watched()) watched |= class_bit(tile_class);
  }
  for (const TilePiece& piece : store_->tiles().pieces(travel.bounds(), watched)) {
    for (const Convex& own : body.kind->shape_of(part)) {
      const auto gap_at = [&](float time) { return gap(travel.piece_at(part, own, time), piece.shape); };
      if (const auto time = time_of_overlap(gap_at, travel.shift, travel.arc))
        hits_.push_back({*time, &body, {.tile_class = piece.tile_class}, travel.motion_at(*time), {}, part});
    }
  }
}

const std::vector<SweepHit>& Sweeper::sorted_hits() {
  std::ranges::sort(hits_, {}, [](const SweepHit& hit) {
    const BodyId other = hit.other.body != nullptr ? hit.other.body->id() : BodyId::none;
    return std::tuple{hit.time, hit.body->id(), other, hit.other.tile_class, -hit.part, -hit.other.part};
  });
  return hits_;
}

}  // namespace tilewire::sim
