// Navigation in one world. The server has one for each match, and a client one for its prediction.
#pragma once

#include <list>
#include <memory>
#include <vector>

#include "nav/scene/planner.hpp"

namespace tilewire::nav {

class Pathfinder {
 public:
  explicit Pathfinder(const sim::BodyStore& store);
  /// Its planners refer to it, so it stays where it is.
  Pathfinder(const Pathfinder&) = delete;
  Pathfinder& operator=(const Pathfinder&) = delete;

  /// The body's kind must have a controller. Throws an `Error` for an unknown class in the options.
  Way way_to(const sim::Body& body, Vec2 target, const WayOptions& options = {});
  /// It finds all other changes by itself, at its first call in each tick.
  void on_tile_changed(sim::TilePlace place);

 private:
  struct Entry {
    Profile profile{};
    std::unique_ptr<Planner> planner{};
    Tick used{};
  };

  void begin_tick();
  void apply_changes();
  const Mover* mover_of(sim::KindIndex kind);

  Scene scene_;
  /// Kinds that move alike share one.
  std::list<Mover> movers_;
  std::vector<const Mover*> mover_by_kind_;
  std::vector<Entry> planners_;
  std::vector<Rect> changed_;
  std::optional<Tick> tick_;
  Tick next_cleaning_{};
};

}  // namespace tilewire::nav
