// The flow fields of one lattice, which bodies with the same target share.
//
// A field also serves for a target near its goal, as long as the body is much further away. So a target that
// moves needs many small searches for the bodies near it, and few large ones.
#pragma once

#include <list>

#include "nav/top_down/flow_field.hpp"
#include "tilewire/way.hpp"

namespace tilewire::nav {

/// A body may head for a place that is this share of its distance away from its target.
inline constexpr float target_slack = 0.4F;

class FieldCache {
 public:
  struct Answer {
    /// It is never `arrived`.
    WayStatus status{};
    /// With `moving`, a field that has a cost for the start. It is valid until the next call.
    const FlowField* field = nullptr;
    /// False if the terrain has changed since the field was begun, and a new one is not ready.
    bool is_current = true;
  };

  /// With a `solid`, `end` is its middle.
  Answer find(Cell start, Cell end, const Piece* solid, Lattice& lattice, Scene& scene);
  /// Call it when the lattice has changed.
  void mark_outdated() { ++version_; }
  std::uint64_t version() const { return version_; }
  void forget_before(Tick tick);

 private:
  struct Entry {
    FlowField field;
    std::uint64_t version = 0;
    Tick used{};
  };

  /// Returns false if all the fields are still needed.
  bool make_room(Tick now);

  /// The newest comes first.
  std::list<Entry> entries_;
  std::uint64_t version_ = 0;
};

}  // namespace tilewire::nav
