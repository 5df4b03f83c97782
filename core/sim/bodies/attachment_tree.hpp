// Which body is attached to which. A body that is attached may itself carry others.
#pragma once

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "tilewire/types.hpp"

namespace tilewire::sim {

class AttachmentTree {
 public:
  struct Link {
    BodyId body{};
    BodyId carrier{};
  };

  /// With `BodyId::none` as the carrier, the body is detached.
  void set_carrier(BodyId body, BodyId carrier);

  /// The oldest body that is attached directly to this one, or none.
  BodyId first_carried_by(BodyId carrier) const;
  /// Every link, each after the link of its carrier. A loop, which only a faulty server can describe, is left
  /// out. The first call after a change looks at all links.
  const std::vector<Link>& carriers_first() const;
  /// The body at the start of this body's chain, or the body itself if it is not attached. It costs the same
  /// as `carriers_first`.
  BodyId root_of(BodyId body) const;

 private:
  struct Node {
    BodyId carrier{};
    /// `carriers_first` sets it.
    mutable BodyId root{};
  };

  std::map<BodyId, Node> attached_;
  /// Pairs of a carrier and a body that is attached to it.
  std::set<std::pair<BodyId, BodyId>> by_carrier_;
  mutable std::vector<Link> order_;
  mutable bool order_is_stale_ = false;
};

}  // namespace tilewire::sim
