#include "nav/top_down/field_cache.hpp"

#include <algorithm>

namespace tilewire::nav {
namespace {

constexpr std::size_t max_fields = 48;
/// No new field is begun while the others hold this many nodes, at 8 bytes each.
constexpr std::size_t max_cached_nodes = std::size_t{1} << 22;
constexpr int work_per_new_field = 50;

/// The cost from a goal to that of a field, if it is known.
std::optional<float> cost_between(FieldGoal goal, const FlowField& field) {
  if (field.goal() == goal) return 0;
  return goal.is_solid || field.goal().is_solid ? std::nullopt : field.cost_from(goal.cell);
}

}  // namespace

FieldCache::Answer FieldCache::find(Cell start, Cell end, const Piece* solid, Lattice& lattice,
                                    Scene& scene) {
  const FieldGoal goal{end, solid != nullptr};
  const Tick now = scene.store->tick();
  const float distance = lattice.least_distance(start, end);
  Entry* ready = nullptr;
  Entry* unfinished = nullptr;
  for (Entry& entry : entries_) {
    const FlowField& field = entry.field;
    const bool is_current = entry.version == version_;
    const std::optional<float> apart = cost_between(goal, field);
    if (!apart) continue;
    if (const std::optional<float> cost = field.cost_from(start)) {
      if (*apart > target_slack * *cost) continue;
      ready = &entry;
      break;
    }
    // If the start had a way to the goal, it would have one to this field's goal too.
    if (field.is_finished() && is_current) {
      entry.used = now;
      return {WayStatus::unreachable};
    }
    // A search that is under way goes on, or a world that keeps changing would let none finish.
    const bool is_under_way = is_current || now - entry.used <= 1;
    if (unfinished == nullptr && !field.is_finished() && is_under_way && *apart <= target_slack * distance)
      unfinished = &entry;
  }
  if (ready != nullptr) ready->used = now;
  if (ready != nullptr && ready->version == version_) return {WayStatus::moving, &ready->field};

  if (unfinished == nullptr && scene.budget.has_more() && make_room(now)) {
    const std::vector<Cell> ends = solid != nullptr ? lattice.nodes_beside(*solid) : std::vector{end};
    unfinished = &entries_.emplace_front(Entry{FlowField(goal, ends), version_});
    scene.budget.spend(work_per_new_field);
  }
  if (unfinished != nullptr) {
    FlowField& field = unfinished->field;
    const bool is_current = unfinished->version == version_;
    unfinished->used = now;
    field.extend_to(start, lattice, scene.budget);
    if (field.cost_from(start)) return {WayStatus::moving, &field, is_current};
    if (field.is_finished() && is_current) return {WayStatus::unreachable};
  }
  if (ready != nullptr) return {WayStatus::moving, &ready->field, false};
  return {WayStatus::searching};
}

bool FieldCache::make_room(Tick now) {
  std::size_t nodes = 0;
  for (const Entry& entry : entries_) nodes += entry.field.size();
  while (entries_.size() >= max_fields || nodes >= max_cached_nodes) {
    const auto oldest = std::ranges::min_element(entries_, {}, &Entry::used);
    if (now - oldest->used <= 1) return false;
    nodes -= oldest->field.size();
    entries_.erase(oldest);
  }
  return true;
}

void FieldCache::forget_before(Tick tick) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.used < tick; });
}

}  // namespace tilewire::nav
