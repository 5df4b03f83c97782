// Records a match, as a spectator would see it.
#pragma once

#include <map>
#include <memory>

#include "match/replication/event_filter.hpp"
#include "match/replication/world_snapshot.hpp"
#include "match/session/messages.hpp"

namespace tilewire::v1 {
class RecordingBlock;
class RecordedFrame;
}  // namespace tilewire::v1

namespace tilewire::match {

/// The part's encoded `RecordingBlock`, with the header if it is the first of a world. That copies the whole
/// world, so do not call it on a worker's thread.
std::string whole_block(const RecordingPart& part);

class Recorder {
 public:
  Recorder(const MatchState& state, MatchId match, ShardOutput& output);
  ~Recorder();

  void on_event(const EventVisibility& visibility);
  void record(const WorldSnapshot& world);
  /// Call it when the match has cleared its world, and is about to start one of this game.
  void leave_world(const WorldSnapshot& cleared, const content::Game& next);
  /// Outputs the last block.
  void finish(const WorldSnapshot& world);

 private:
  struct Seen {
    std::optional<std::uint32_t> revision{};
    std::optional<sim::Motion> motion{};
  };

  bool record_bodies(const WorldSnapshot& world, v1::RecordedFrame& frame);
  void flush_block(bool last);

  const MatchState* state_;
  MatchId match_;
  ShardOutput* output_;
  EventFilter event_filter_;
  EventFilter::Emit emit_;
  std::map<BodyId, Seen> seen_;
  std::unique_ptr<v1::RecordingBlock> block_;
  std::unique_ptr<v1::RecordedFrame> frame_;
  /// Those of the current world.
  std::uint64_t blocks_ = 0;
  bool has_begun_ = false;
};

}  // namespace tilewire::match
