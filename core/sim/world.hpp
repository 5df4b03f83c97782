// The simulation step. The server runs it for a match, and a client runs the same code to predict.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/contacts/touch_finder.hpp"
#include "sim/mechanics/separation.hpp"
#include "sim/mechanics/shoves.hpp"
#include "sim/mechanics/springs.hpp"
#include "sim/mechanics/weapons.hpp"
#include "sim/store/body_store.hpp"

namespace tilewire::sim {

/// Everything that a rollback restores. Tiles are not in it: the caller changes those. The bodies
/// for which `outlasts_rollback` is true may be left out too.
struct WorldState {
  struct Entry {
    const BodyProperties* properties = nullptr;
    BodyState state{};
  };

  Tick tick{};
  /// Sorted by id.
  std::vector<Entry> bodies{};
};

class World {
 public:
  /// The defaults are the server's.
  struct Options {
    BodyIds ids = BodyIds::for_server();
    /// If set, only this player's weapons make shots.
    std::optional<PlayerId> only_shooter{};
    /// Whether `touches` gets the solver's impulses.
    bool measures_impulses = true;
  };

  World(std::shared_ptr<const CompiledWorld> compiled, const Options& options);

  /// Advances by one tick.
  void step();
  /// Rolls back. The world's `rollback_bodies` are then exactly those of the state, and every field that is
  /// not in the state has its default.
  void restore(const WorldState& state);

  const BodyStore& store() const { return store_; }
  BodyStore& store() { return store_; }
  const WorldDef& def() const { return store_.def(); }
  Tick tick() const { return store_.tick(); }

  // The results of the last step.

  const TouchFinder& touches() const { return touches_; }
  const std::vector<FiredRay>& rays() const { return weapons_.rays(); }
  std::size_t refused_shots() const { return weapons_.refused_shots(); }
  /// The bodies that have a `pending_removal`. They stay in the world until the caller removes them.
  const std::vector<BodyId>& pending_removals() const { return pending_removals_; }
  /// The tiles that their `removed_by` removes. They too stay until the caller removes them.
  const std::vector<TileChange>& broken_tiles() const { return touches_.broken_tiles(); }
  /// The joints that have broken, and are gone.
  const std::vector<JointView>& broken_joints() const { return broken_joints_; }

 private:
  void begin_tick();
  void run_controllers();
  /// Returns whether the solver must keep the two apart.
  bool on_solver_contact(const SolverContact& contact);
  void break_overloaded_joints();
  void finish_tick();

  BodyStore store_;
  TouchFinder touches_;
  Weapons weapons_;
  Separation separation_;
  Springs springs_;
  Shoves shoves_;
  Physics::Hooks hooks_;
  std::vector<BodyId> pending_removals_;
  std::vector<JointView> broken_joints_;
};

}  // namespace tilewire::sim
