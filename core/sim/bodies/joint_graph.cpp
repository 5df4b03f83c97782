#include "sim/bodies/joint_graph.hpp"

namespace tilewire::sim {

void JointGraph::set(BodyId body, std::span<const Joint> joints) {
  if (const auto old = owners_.extract(body)) {
    for (const BodyId other : old.mapped()) by_other_end_.erase({other, body});
  }
  for (const Joint& joint : joints) {
    std::vector<BodyId>& others = owners_[body];
    if (joint.def.to != BodyId::none && by_other_end_.emplace(joint.def.to, body).second)
      others.push_back(joint.def.to);
  }
}

std::vector<BodyId> JointGraph::joined_to(BodyId body) const {
  std::vector<BodyId> found;
  for (auto link = by_other_end_.lower_bound({body, BodyId::none});
       link != by_other_end_.end() && link->first == body; ++link)
    found.push_back(link->second);
  return found;
}

std::vector<BodyId> JointGraph::neighbours_of(BodyId body) const {
  std::vector<BodyId> found = joined_to(body);
  if (const auto own = owners_.find(body); own != owners_.end())
    found.insert(found.end(), own->second.begin(), own->second.end());
  return found;
}

}  // namespace tilewire::sim
