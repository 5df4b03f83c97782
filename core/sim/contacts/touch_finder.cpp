#include "sim/contacts/touch_finder.hpp"

#include <algorithm>

namespace tilewire::sim {
namespace {

/// A solid pair touches this near. The solver stops some pairs just short of each other.
constexpr float solid_reach = 0.01F;
/// A pair that passes through must overlap, so that a body that only lines up with a hazard is safe.
constexpr float passing_reach = -0.001F;

void pending_removal(Body& body) {
  if (body.pending_removal) return;
  body.pending_removal = Removal::touched;
  body.removal_position = body.motion.position;
}

Rect surroundings(const Body& body) { return grown(body.bounds(), parting_distance + 2 * skin); }

}  // namespace

void TouchFinder::look_before() {
  samples_.clear();
  impulses_.clear();
  lasting_ = false;
  for (const auto& body : store_->bodies()) {
    if (body->disturbed) look_round(*body);
  }
}

void TouchFinder::look_at(Body& body, const Obstacle& other) {
  if (body.pending_removal || !store_->watched(body)) return;
  if (other.body != nullptr) {
    look_at_body(body, *other.body);
  } else if (other.is_edge()) {
    look_at_edge(body);
  } else {
    look_at_tiles(body);
  }
}

void TouchFinder::add_impulse(const Body& body, const Obstacle& other, float impulse) {
  if (store_->relation(body, other).reports) impulses_.emplace_back(PairKey::of(body, other), impulse);
}

const std::vector<ContactSample>& TouchFinder::look_after() {
  lasting_ = true;
  for (const auto& body : store_->bodies()) {
    if (body->disturbed || body->moved()) look_round(*body);
  }
  std::ranges::sort(impulses_);
  merge();
  return samples_;
}

float TouchFinder::impulse(PairKey key) const {
  key.cell = {};
  float sum = 0;
  for (const auto& entry : std::ranges::equal_range(impulses_, key, {}, &std::pair<PairKey, float>::first)) {
    sum += entry.second;
  }
  return sum;
}

// A doomed body touches nothing more, so a shell hits one thing.
void TouchFinder::look_round(Body& body) {
  if (body.pending_removal || !store_->watched(body)) return;
  store_->physics().near(surroundings(body), near_);
  for (Body* other : near_) {
    if (other != &body && !body.pending_removal) look_at_body(body, *other);
  }
  if (!body.pending_removal) look_at_tiles(body);
  if (!body.pending_removal) look_at_edge(body);
}

void TouchFinder::look_at_body(Body& body, Body& other) {
  if (other.pending_removal || !store_->relation(body, {.body = &other}).watched()) return;
  if (!overlap(surroundings(body), other.bounds())) return;
  Body& older = body.id() < other.id() ? body : other;
  Body& newer = body.id() < other.id() ? other : body;
  record(older, {.body = &newer}, gap(older, newer));
}

void TouchFinder::look_at_tiles(Body& body) {
  for (std::size_t i = 0; i < store_->def().classes.size(); ++i) {
    const auto tile_class = static_cast<ClassIndex>(i);
    if (store_->relation(body, {.tile_class = tile_class}).watched()) look_at_class(body, tile_class);
  }
}

void TouchFinder::look_at_class(Body& body, ClassIndex tile_class) {
  cell_gaps_.clear();
  for (const TilePiece& piece : store_->tiles().pieces(surroundings(body), class_bit(tile_class))) {
    for (const Convex& local : body.kind->shape)
      cell_gaps_.emplace_back(piece.cell, gap(body.part(local), piece.shape));
  }
  if (cell_gaps_.empty()) return;

  const Obstacle tiles{.tile_class = tile_class};
  if (store_->def().classes[tile_class].per_cell) {
    for (const auto& [cell, found] : cell_gaps_) {
      if (ContactSample* sample = record(body, tiles, found))
        sample->touch.cells = {sample->touch.key.cell = cell};
    }
    return;
  }
  const Gap nearest =
      std::ranges::min(cell_gaps_, {}, [](const auto& entry) { return entry.second.distance; }).second;
  ContactSample* sample = record(body, tiles, nearest);
  if (sample == nullptr) return;
  const float reach =
      sample->touch.solid ? std::max(solid_reach, nearest.distance + solid_reach / 2) : passing_reach;
  for (const auto& [cell, found] : cell_gaps_) {
    if (found.distance <= reach) sample->touch.cells.push_back(cell);
  }
}

void TouchFinder::look_at_edge(Body& body) {
  if (!store_->relation(body, {}).watched()) return;
  for (const Convex& wall : walls_) {
    if (!overlap(surroundings(body), bounds(wall))) continue;
    for (const Convex& local : body.kind->shape) record(body, {}, gap(body.part(local), wall));
  }
}

ContactSample* TouchFinder::record(Body& body, const Obstacle& other, const Gap& found) {
  if (found.distance > parting_distance) return nullptr;
  const bool solid =
      (body.dynamic() || other.dynamic()) && store_->holds({&body, other, found.normal, found.distance});
  const bool firm = found.distance <= (solid ? solid_reach : passing_reach);
  if (!firm && !solid) return nullptr;

  const Relation relation = store_->relation(body, other);
  if (firm && relation.removes_a) pending_removal(body);
  if (firm && relation.removes_b && other.body != nullptr) pending_removal(*other.body);
  if (!relation.reports) return nullptr;
  const Touch touch{.key = PairKey::of(body, other),
                    .a = Identity::of(body.properties),
                    .b = Identity::of(other, store_->def()),
                    .solid = solid,
                    .point = found.point,
                    .normal = found.normal};
  return &samples_.emplace_back(ContactSample{touch, firm, lasting_});
}

// A pair keeps the point and the normal of its first firm sighting, and the cells of all.
void TouchFinder::merge() {
  std::ranges::stable_sort(samples_, [](const ContactSample& a, const ContactSample& b) {
    return a.touch.key != b.touch.key ? a.touch.key < b.touch.key : a.firm && !b.firm;
  });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    ContactSample& next = samples_[i];
    if (kept > 0 && samples_[kept - 1].touch.key == next.touch.key) {
      ContactSample& first = samples_[kept - 1];
      first.lasting = first.lasting || next.lasting;
      if (next.firm)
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
