#include "sim/bodies/body_list.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace tilewire::sim {

void BodyList::update() const {
  if (std::exchange(has_departures_, false)) {
    const auto has_left = [&](const Body* body) { return body->proxy == nullptr || !belongs_(*body); };
    std::erase_if(sorted_, has_left);
    std::erase_if(added_, has_left);
  }
  if (added_.empty()) return;
  thread_local std::vector<Body*> merged;
  merged.clear();
  std::ranges::sort(added_, {}, &Body::id);
  std::ranges::merge(sorted_, added_, std::back_inserter(merged), {}, &Body::id, &Body::id);
  // A body that has left and come back is there twice.
  sorted_.assign(merged.begin(), std::unique(merged.begin(), merged.end()));
  added_.clear();
}

}  // namespace tilewire::sim
