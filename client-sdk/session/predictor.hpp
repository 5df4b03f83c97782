// Client-side prediction and server reconciliation.
//
// The predictor has its own small world: the player's body and shots, and what they may touch. It runs ahead
// of the server on the player's inputs. When a snapshot differs from what it predicted for that tick, it
// rolls back to the snapshot and replays the inputs since then. Static bodies stay in that world, as tiles
// do.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "session/input_log.hpp"
#include "session/snapshot_buffer.hpp"
#include "sim/world.hpp"
#include "view/view_state.hpp"

namespace tilewire::sdk {

class Predictor {
 public:
  /// How the own body of a snapshot compares with the first prediction of that tick.
  struct Score {
    bool exact = false;
    float distance = 0;
  };

  Predictor(std::shared_ptr<const sim::CompiledWorld> compiled, PlayerId player,
            const SnapshotBuffer& snapshots, const InputLog& inputs);

  /// Takes a change from the server.
  void set_tile(const sim::TileChange& change);
  /// Call it when all the server's events up to a tick have arrived. It brings back the tiles that were
  /// predicted to break by then, and have not.
  void mend_tiles_through(Tick tick);
  std::optional<Score> score(Tick tick, const std::vector<sim::BodyState>& exact) const;
  /// Rolls back and replays, if the snapshot differs from the prediction. `exact` must be sorted by id, and
  /// `changed` is from `SnapshotBuffer::take_changed`.
  /// Afterwards the world is at the same tick as before, or at the snapshot's if that is later.
  void reconcile(Tick tick, const std::vector<sim::BodyState>& exact, const std::set<BodyId>& changed);
  /// Predicts ticks for the first time, and adds the events for each of the player's shots.
  void advance_to(Tick tick, ViewState& out);

  const sim::BodyStore& store() const { return world_.store(); }
  const sim::Body* own() const { return world_.store().find(own_); }
  /// The reason, if the prediction has removed this body.
  std::optional<Removal> why_removed(BodyId id) const;
  const std::map<BodyId, Removal>& removed() const { return removed_; }
  /// The tiles that the prediction has broken, and that the server has not answered for.
  const BrokenTiles& broken_tiles() const { return broken_tiles_; }

 private:
  struct Frame {
    Tick tick{};
    std::vector<sim::BodyState> states{};
    /// Holds all those bodies.
    std::optional<Rect> area{};
  };

  struct FirstPrediction {
    Tick tick{};
    BodyId body{};
    sim::Motion motion{};
  };

  /// The bodies that must be simulated from this snapshot on, each with the revision of its properties.
  std::vector<std::pair<BodyId, std::uint32_t>> bodies_to_simulate(
      const std::vector<sim::BodyState>& exact) const;
  /// Brings a body that is not in `exact` up to date. Returns whether that may change the prediction.
  bool update_anchored_body(BodyId id);
  bool is_near_prediction(const sim::Body& body) const;
  void roll_back(Tick tick, const std::vector<sim::BodyState>& exact);
  /// Adds the bodies that are not simulated, but are joined to one that is. They stand still, and hold it.
  void add_stand_ins(sim::WorldState& state, std::deque<sim::BodyProperties>& properties) const;
  /// Brings back the tiles that were broken from `first` to `last`.
  void mend_tiles(Tick first, Tick last);
  void step();
  void add_ghosts();
  void remove_ghosts();
  void record_prediction();

  PlayerId player_;
  const SnapshotBuffer* snapshots_;
  const InputLog* inputs_;
  sim::World world_;
  BodyId own_{};
  /// The newest tick that has been predicted. The world is behind it only if a controller threw in a replay.
  Tick newest_tick_{};
  std::vector<std::pair<BodyId, std::uint32_t>> simulated_;
  /// The anchored bodies that a rollback restores: those on paths, and those of players.
  std::set<BodyId> anchored_;
  std::vector<BodyId> ghosts_;
  bool tiles_changed_ = false;
  std::map<BodyId, Removal> removed_;
  BrokenTiles broken_tiles_;
  std::deque<Frame> frames_;
  std::deque<FirstPrediction> first_;
};

}  // namespace tilewire::sdk
