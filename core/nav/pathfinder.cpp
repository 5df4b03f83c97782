#include "nav/pathfinder.hpp"

#include <algorithm>

namespace tilewire::nav {
namespace {

constexpr std::size_t max_planners = 256;
/// After more changes than this it is cheaper to start again.
constexpr std::size_t max_pending_changes = 1024;
/// What belongs to one body or one target is kept for at least this long after its last use.
constexpr double route_memory_seconds = 2;
/// What is known of the map is kept for this long.
constexpr double map_memory_seconds = 60;

}  // namespace

Pathfinder::Pathfinder(const sim::BodyStore& store)
    : scene_{.store = &store}, mover_by_kind_(store.def().kinds.size()) {}

Way Pathfinder::way_to(const sim::Body& body, Vec2 target, const WayOptions& options) {
  const Tick now = scene_.store->tick();
  if (tick_ != now) begin_tick();
  if (!changed_.empty()) apply_changes();

  Profile profile{mover_of(body.properties.kind), body.properties.filter};
  for (const std::string& name : options.through) {
    const sim::ClassIndex tile_class = scene_.store->def().class_named(name);
    if (!profile.mover->is_platformer) profile.clearable |= sim::class_bit(tile_class);
  }
  auto found = std::ranges::find(planners_, profile, &Entry::profile);
  if (found == planners_.end()) {
    if (planners_.size() == max_planners)
      planners_.erase(std::ranges::min_element(planners_, {}, &Entry::used));
    const auto make = profile.mover->is_platformer ? platformer_planner : top_down_planner;
    found = planners_.insert(planners_.end(), {profile, make(scene_, profile)});
  }
  found->used = now;
  return found->planner->way_to(body, target);
}

void Pathfinder::on_tile_changed(sim::TilePlace place) {
  if (changed_.size() <= max_pending_changes) changed_.push_back(scene_.store->tiles().reach_of(place));
}

void Pathfinder::begin_tick() {
  const sim::BodyStore& store = *scene_.store;
  tick_ = store.tick();
  scene_.budget.renew();
  scene_.resting.update(store, changed_);
  if (store.tick() < next_cleaning_) return;
  next_cleaning_ = store.tick() + store.def().ticks(route_memory_seconds);
  std::erase_if(planners_, [&](const Entry& entry) {
    return store.tick() - entry.used > store.def().ticks(map_memory_seconds);
  });
  for (const Entry& entry : planners_)
    entry.planner->forget_before(store.tick() - store.def().ticks(route_memory_seconds));
}

void Pathfinder::apply_changes() {
  if (changed_.size() > max_pending_changes) planners_.clear();
  for (const Entry& entry : planners_) {
    for (const Rect& area : changed_) entry.planner->on_changed(area);
  }
  changed_.clear();
}

const Mover* Pathfinder::mover_of(sim::KindIndex kind) {
  const Mover*& known = mover_by_kind_[kind];
  if (known != nullptr) return known;
  const Mover mover = Mover::of(scene_.store->def().kinds[kind], scene_.store->def());
  const auto same = std::ranges::find(movers_, mover);
  return known = same != movers_.end() ? &*same : &movers_.emplace_back(mover);
}

}  // namespace tilewire::nav
