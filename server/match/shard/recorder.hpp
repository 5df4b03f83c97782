// A spectator that writes down what it sees.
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

class Recorder {
 public:
  Recorder(const MatchState& state, MatchId match, ShardOutlet& outlet);
  ~Recorder();

  void hear(const EventVisibility& event_visibility);
  void record(const WorldSnapshot& world_snapshot);
  /// Hands over what is left, as the last block.
  void finish(const WorldSnapshot& world_snapshot);

 private:
  struct Seen {
    std::optional<std::uint32_t> revision{};
    std::optional<sim::Motion> motion{};
    Tick tick{};
  };

  bool record_bodies(const WorldSnapshot& world_snapshot, v1::RecordedFrame& frame);
  void hand_over(bool last);

  const MatchState* state_;
  MatchId match_;
  ShardOutlet* outlet_;
  EventFilter event_filter_;
  EventFilter::Tell tell_;
  std::map<BodyId, Seen> seen_;
  std::unique_ptr<v1::RecordingBlock> block_;
  std::unique_ptr<v1::RecordedFrame> frame_;
  std::uint64_t blocks_ = 0;
};

}  // namespace tilewire::match
