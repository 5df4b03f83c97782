// Keeps track of the bodies that stand still, such as doors and crates. Only these count as obstacles.
#pragma once

#include <map>
#include <vector>

#include "sim/store/body_store.hpp"

namespace tilewire::nav {

class RestingBodies {
 public:
  /// Appends the areas in which such a body has appeared, gone or changed since the last call.
  void update(const sim::BodyStore& store, std::vector<Rect>& changed);
  bool has(BodyId id) const { return known_.contains(id); }

 private:
  struct Known {
    Rect bounds{};
    float angle = 0;
    sim::Filter filter{};
    BodyType type{};
  };

  void look_at(const sim::Body& body, std::vector<Rect>& changed);
  void find_removed(const sim::BodyStore& store, std::size_t checks, std::vector<Rect>& changed);

  std::map<BodyId, Known> known_;
  BodyId last_checked_{};
  std::optional<Tick> updated_;
};

}  // namespace tilewire::nav
