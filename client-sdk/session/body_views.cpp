#include "session/body_views.hpp"

#include <algorithm>

namespace tilewire::sdk {

void BodyViews::update(std::span<const BodyView> drawn, std::span<const BodyId> resting,
                       std::vector<BodyView>& all) {
  const auto has_id = [](const BodyView& view) { return view.id != BodyId::none; };
  const auto shots = std::ranges::partition_point(drawn, has_id);
  const std::span<const BodyView> with_ids(drawn.begin(), shots);
  all.erase(std::ranges::partition_point(all, has_id), all.end());
  drop_undrawn(with_ids, all);

  const std::ptrdiff_t old_count = std::ssize(all);
  std::ptrdiff_t next = 0;
  active_.clear();
  for (const BodyView& view : with_ids) {
    const auto old_end = all.begin() + old_count;
    auto place = all.begin() + next;
    if (place != old_end && place->id != view.id)
      place = std::ranges::lower_bound(place, old_end, view.id, {}, &BodyView::id);
    next = place - all.begin();
    if (place != old_end && place->id == view.id) {
      *place = view;
      ++next;
    } else {
      all.push_back(view);
    }
    if (!std::ranges::binary_search(resting, view.id)) active_.push_back(view.id);
  }
  if (const auto added = all.begin() + old_count; added != all.end()) {
    const auto later = std::ranges::lower_bound(all.begin(), added, added->id, {}, &BodyView::id);
    std::ranges::inplace_merge(later, added, all.end(), {}, &BodyView::id);
  }
  all.insert(all.end(), shots, drawn.end());
}

void BodyViews::drop_undrawn(std::span<const BodyView> drawn, std::vector<BodyView>& all) {
  if (!std::ranges::is_sorted(active_)) std::ranges::sort(active_);
  auto next = drawn.begin();
  std::erase_if(active_, [&](BodyId id) {
    while (next != drawn.end() && next->id < id) ++next;
    return next != drawn.end() && next->id == id;
  });
  if (active_.empty()) return;
  const auto is_undrawn = [&](const BodyView& view) { return std::ranges::binary_search(active_, view.id); };
  const auto first = std::ranges::lower_bound(all, active_.front(), {}, &BodyView::id);
  all.erase(std::remove_if(first, all.end(), is_undrawn), all.end());
}

}  // namespace tilewire::sdk
