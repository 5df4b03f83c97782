// The client's private world: its own body and shots, and what they may touch.
//
// It runs ahead of the server on the player's inputs. When a snapshot differs from what it predicted for that
// tick, it rewinds to the snapshot and replays the inputs since.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "net/codec/state_codec.hpp"
#include "session/input_log.hpp"
#include "session/snapshot_buffer.hpp"
#include "sim/world.hpp"
#include "tilewire/events.hpp"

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

  void set_tile(const sim::TileChange& change);
  std::optional<Score> score(Tick tick, const std::vector<sim::BodyState>& exact) const;
  /// `exact` is sorted by id. It ends at the tick that it had reached, or at the snapshot's if that is later.
  void reconcile(Tick tick, const std::vector<sim::BodyState>& exact);
  /// Predicts ticks for the first time, and adds an event for each of the player's shots.
  void advance_to(Tick tick, std::vector<Event>& events);

  const sim::BodyStore& store() const { return world_.store(); }
  const sim::Body* own() const { return world_.store().find(own_); }
  /// For a body that has been removed in prediction, ahead of the server's word.
  std::optional<Removal> why_removed(BodyId id) const;

 private:
  struct Frame {
    Tick tick{};
    std::vector<sim::BodyState> states{};
  };

  struct FirstPrediction {
    Tick tick{};
    BodyId body{};
    sim::Motion motion{};
  };

  /// Each body that belongs in the world at this snapshot, with the revision of its facts.
  std::vector<std::pair<BodyId, std::uint32_t>> cast_for(const std::vector<sim::BodyState>& exact) const;
  void rewind(Tick tick, const std::vector<sim::BodyState>& exact);
  void step();
  void add_ghosts();
  void remember();

  PlayerId player_;
  const SnapshotBuffer* snapshots_;
  const InputLog* inputs_;
  sim::World world_;
  BodyId own_{};
  std::vector<std::pair<BodyId, std::uint32_t>> cast_;
  bool tiles_changed_ = false;
  std::map<BodyId, Removal> removed_;
  std::deque<Frame> frames_;
  std::deque<FirstPrediction> first_;
};

}  // namespace tilewire::sdk
