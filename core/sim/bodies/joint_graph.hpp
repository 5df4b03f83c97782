// Which bodies are joined to which. A joint is stored with one of its bodies, and this finds it from both.
#pragma once

#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "sim/def/joint.hpp"

namespace tilewire::sim {

class JointGraph {
 public:
  /// Replaces the joints that were made for a body.
  void set(BodyId body, std::span<const Joint> joints);

  /// Each body that has joints of its own, with the bodies at their other ends.
  const std::map<BodyId, std::vector<BodyId>>& owners() const { return owners_; }
  /// The bodies whose joints end at this one.
  std::vector<BodyId> joined_to(BodyId body) const;
  /// Those, and the bodies at which its own joints end.
  std::vector<BodyId> neighbours_of(BodyId body) const;

 private:
  std::map<BodyId, std::vector<BodyId>> owners_;
  /// Pairs of the body at the other end and the owner.
  std::set<std::pair<BodyId, BodyId>> by_other_end_;
};

}  // namespace tilewire::sim
