#include "sim/bodies/attachment_tree.hpp"

namespace tilewire::sim {

void AttachmentTree::set_carrier(BodyId body, BodyId carrier) {
  const auto old = attached_.find(body);
  if (carrier == (old != attached_.end() ? old->second.carrier : BodyId::none)) return;
  order_is_stale_ = true;
  if (old != attached_.end()) {
    by_carrier_.erase({old->second.carrier, body});
    attached_.erase(old);
  }
  if (carrier == BodyId::none) return;
  attached_[body] = {.carrier = carrier, .root = carrier};
  by_carrier_.emplace(carrier, body);
}

BodyId AttachmentTree::first_carried_by(BodyId carrier) const {
  const auto first = by_carrier_.lower_bound({carrier, BodyId::none});
  return first != by_carrier_.end() && first->first == carrier ? first->second : BodyId::none;
}

const std::vector<AttachmentTree::Link>& AttachmentTree::carriers_first() const {
  if (!std::exchange(order_is_stale_, false)) return order_;
  order_.clear();
  for (const auto& [body, node] : attached_) {
    if (attached_.contains(node.carrier)) continue;
    node.root = node.carrier;
    order_.push_back({body, node.carrier});
  }
  // This is a breadth-first search, with the list itself as its queue.
  for (std::size_t i = 0; i < order_.size(); ++i) {
    const BodyId carrier = order_[i].body;
    for (auto link = by_carrier_.lower_bound({carrier, BodyId::none});
         link != by_carrier_.end() && link->first == carrier; ++link) {
      attached_.at(link->second).root = attached_.at(carrier).root;
      order_.push_back({link->second, carrier});
    }
  }
  return order_;
}

BodyId AttachmentTree::root_of(BodyId body) const {
  const auto found = attached_.find(body);
  if (found == attached_.end()) return body;
  carriers_first();
  return found->second.root;
}

}  // namespace tilewire::sim
