#include "sim/contacts/touch_finder.hpp"

#include <algorithm>
#include <utility>

#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

/// A solid pair counts as touching at this distance, because the solver stops some pairs slightly apart.
constexpr float solid_reach = 0.01F;
/// A pair that is not solid must really overlap, so that a body which only borders on a hazard is safe.
constexpr float passing_reach = -0.001F;

Rect surroundings(const Body& body) { return grown(body.bounds(), parting_distance + 2 * skin); }

}  // namespace

void TouchFinder::sample_before_step() {
  samples_.clear();
  impulses_.clear();
  broken_tiles_.clear();
  struck_.clear();
  at_end_of_tick_ = false;
  for (Body* body : store_->active()) {
    if (body->disturbed) sample_around(*body);
  }
}

void TouchFinder::sample_pair(Body& body, const Obstacle& other) {
  if (body.pending_removal || !store_->watched(body)) return;
  // Something that Box2D does not follow may have removed one of the two before they met.
  for (Body* each : {&body, other.body}) {
    if (each != nullptr && (each->properties.filter.removed_by != Mask{} || !each->kind->parts.empty()))
      sample_hits(sweeper_.sweep_so_far(*each));
  }
  if (body.pending_removal) return;
  if (other.body != nullptr) {
    sample_body(body, *other.body);
  } else if (other.is_edge()) {
    sample_edge(body);
  } else {
    sample_tiles(body);
  }
}

void TouchFinder::add_impulse(const Body& body, PartIndex part, const Obstacle& other, float impulse) {
  if (store_->relation(body, other, part).reports)
    impulses_.emplace_back(PairKey::of(body, other, part), impulse);
}

void TouchFinder::sample_after_step() {
  changed_.clear();
  for (Body* body : store_->active()) {
    if ((body->disturbed || body->moved()) && store_->watched(*body)) changed_.push_back(body);
  }
  const std::vector<SweepHit>& hits = sweeper_.sweep(changed_);
  sample_hits(hits);
  for (const SweepHit& hit : hits) {
    move_to_removal(*hit.body);
    if (hit.other.body != nullptr) move_to_removal(*hit.other.body);
  }

  at_end_of_tick_ = true;
  for (Body* body : changed_) sample_around(*body);
  std::ranges::sort(impulses_);
  merge();
  std::ranges::sort(broken_tiles_, {}, &TileChange::place);
  const auto repeats = std::ranges::unique(broken_tiles_, {}, &TileChange::place);
  broken_tiles_.erase(repeats.begin(), repeats.end());
}

float TouchFinder::impulse(PairKey key) const {
  key.cell = {};
  float sum = 0;
  for (const auto& entry : std::ranges::equal_range(impulses_, key, {}, &std::pair<PairKey, float>::first)) {
    sum += entry.second;
  }
  return sum;
}

// For each measurement, the bodies are put for a moment where they were at the time of the hit.
void TouchFinder::sample_hits(const std::vector<SweepHit>& hits) {
  for (const SweepHit& hit : hits) {
    Body& body = *hit.body;
    if (body.pending_removal) continue;
    const Motion own_motion = std::exchange(body.motion, hit.motion);
    if (Body* other = hit.other.body) {
      const Motion other_motion = std::exchange(other->motion, hit.other_motion);
      sample_body(body, *other);
      other->motion = other_motion;
    } else {
      sample_tile_class(body, hit.part, hit.other.tile_class);
    }
    body.motion = own_motion;
  }
}

void TouchFinder::move_to_removal(Body& body) {
  if (!body.pending_removal || body.type() == BodyType::fixed) return;
  body.motion.position = on_grid(body.removal_position);
  store_->physics().adjust(body);
}

// A body that is marked for removal touches nothing more, so a shell hits only one thing.
void TouchFinder::sample_around(Body& body) {
  if (body.pending_removal || !store_->watched(body)) return;
  store_->physics().near(surroundings(body), near_);
  for (Body* other : near_) {
    if (other != &body && !body.pending_removal) sample_body(body, *other);
  }
  if (!body.pending_removal) sample_tiles(body);
  if (!body.pending_removal) sample_edge(body);
}

void TouchFinder::sample_body(Body& body, Body& other) {
  Body& older = body.id() < other.id() ? body : other;
  Body& newer = body.id() < other.id() ? other : body;
  for_each_part_pair(older, newer, [&](PartIndex part, PartIndex newer_part) {
    const Obstacle target{.body = &newer, .part = newer_part};
    if (older.pending_removal || newer.pending_removal || !store_->relation(older, target, part).watched())
      return;
    if (overlap(surroundings(body), other.bounds()))
      record(older, part, target, gap(older, part, newer, newer_part));
  });
}

void TouchFinder::sample_tiles(Body& body) {
  for (PartIndex part = 0; part < body.kind->part_count(); ++part) {
    for (std::size_t i = 0; i < store_->def().classes.size(); ++i) {
      const auto tile_class = static_cast<ClassIndex>(i);
      if (store_->relation(body, {.tile_class = tile_class}, part).watched())
        sample_tile_class(body, part, tile_class);
    }
  }
}

void TouchFinder::sample_tile_class(Body& body, PartIndex part, ClassIndex tile_class) {
  tile_gaps_.clear();
  for (const TilePiece& piece : store_->tiles().pieces(surroundings(body), class_bit(tile_class))) {
    for (const Convex& local : body.kind->shape_of(part))
      tile_gaps_.emplace_back(TilePlace{piece.layer, piece.cell}, gap(body.piece(local, part), piece.shape));
  }
  if (tile_gaps_.empty()) return;

  const Obstacle tiles{.tile_class = tile_class};
  const bool breaks = store_->relation(body, tiles, part).removes_b;
  const auto note_place = [&](const Outcome& outcome, TilePlace place) {
    if (outcome.sample != nullptr) outcome.sample->touch.cells.push_back(place.cell);
    if (breaks && outcome.touching) broken_tiles_.push_back({place, store_->tiles().at(place)});
  };
  if (store_->def().classes[tile_class].per_cell) {
    for (const auto& [place, found] : tile_gaps_) {
      const Outcome outcome = record(body, part, tiles, found);
      note_place(outcome, place);
      if (outcome.sample != nullptr) outcome.sample->touch.key.cell = place.cell;
    }
    return;
  }
  const Gap nearest =
      std::ranges::min(tile_gaps_, {}, [](const auto& entry) { return entry.second.distance; }).second;
  const Outcome outcome = record(body, part, tiles, nearest);
  const float reach =
      outcome.solid ? std::max(solid_reach, nearest.distance + solid_reach / 2) : passing_reach;
  for (const auto& [place, found] : tile_gaps_) {
    if (found.distance <= reach) note_place(outcome, place);
  }
}

void TouchFinder::sample_edge(Body& body) {
  for (PartIndex part = 0; part < body.kind->part_count(); ++part) {
    if (!store_->relation(body, {}, part).watched()) continue;
    for (const Convex& wall : store_->physics().walls()) {
      if (!overlap(surroundings(body), bounds(wall))) continue;
      for (const Convex& local : body.kind->shape_of(part))
        record(body, part, {}, gap(body.piece(local, part), wall));
    }
  }
}

void TouchFinder::mark_for_removal(Body& body, Body* hit) {
  if (body.pending_removal) return;
  store_->activate(body);
  body.pending_removal = Removal::touched;
  body.removal_position = body.motion.position;
  if (hit != nullptr && body.kind->knockback > 0) struck_.emplace_back(hit, &body);
}

TouchFinder::Outcome TouchFinder::record(Body& body, PartIndex part, const Obstacle& other,
                                         const Gap& found) {
  if (found.distance > parting_distance) return {};
  const bool solid = (body.dynamic() || other.dynamic()) &&
                     store_->is_solid({&body, other, found.normal, found.distance, part});
  const bool touching = found.distance <= (solid ? solid_reach : passing_reach);
  if (!touching && !solid) return {};

  const Relation relation = store_->relation(body, other, part);
  if (touching && relation.removes_a) mark_for_removal(body, other.body);
  if (touching && relation.removes_b && other.body != nullptr) mark_for_removal(*other.body, &body);
  if (!relation.reports) return {touching, solid};
  const Touch touch{.key = PairKey::of(body, other, part),
                    .a = Identity::of(body.properties, part),
                    .b = Identity::of(other, store_->def()),
                    .solid = solid,
                    .point = found.point,
                    .normal = found.normal};
  return {touching, solid, &samples_.emplace_back(ContactSample{touch, touching, at_end_of_tick_})};
}

// Leaves one sample for each pair. It has the point and normal of the first one that touched, and the cells
// of all.
void TouchFinder::merge() {
  std::ranges::stable_sort(samples_, [](const ContactSample& a, const ContactSample& b) {
    return a.touch.key != b.touch.key ? a.touch.key < b.touch.key : a.touching && !b.touching;
  });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    ContactSample& next = samples_[i];
    if (kept > 0 && samples_[kept - 1].touch.key == next.touch.key) {
      ContactSample& first = samples_[kept - 1];
      first.at_end_of_tick = first.at_end_of_tick || next.at_end_of_tick;
      if (next.touching)
        first.touch.cells.insert(first.touch.cells.end(), next.touch.cells.begin(), next.touch.cells.end());
    } else if (kept++ != i) {
      samples_[kept - 1] = std::move(next);
    }
  }
  samples_.resize(kept);
  for (ContactSample& sample : samples_) {
    std::vector<Cell>& cells = sample.touch.cells;
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  }
}

}  // namespace tilewire::sim
