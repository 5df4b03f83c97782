// A spectator that writes down what it sees.
#pragma once

#include <map>
#include <memory>

#include "match/messages.hpp"
#include "match/scene.hpp"
#include "match/witness.hpp"

namespace tilewire::v1 {
class RecordingBlock;
class RecordedFrame;
}  // namespace tilewire::v1

namespace tilewire::match {

class Recorder {
 public:
  Recorder(const Play& play, MatchId match, ShardOutlet& outlet);
  ~Recorder();

  void hear(const Bulletin& bulletin);
  void record(const Scene& scene);
  /// Hands over what is left, as the last block.
  void finish(const Scene& scene);

 private:
  struct Seen {
    std::optional<std::uint32_t> revision{};
    std::optional<sim::Motion> motion{};
    Tick tick{};
  };

  bool record_bodies(const Scene& scene, v1::RecordedFrame& frame);
  void hand_over(bool last);

  const Play* play_;
  MatchId match_;
  ShardOutlet* outlet_;
  Witness witness_;
  Witness::Tell tell_;
  std::map<BodyId, Seen> seen_;
  std::unique_ptr<v1::RecordingBlock> block_;
  std::unique_ptr<v1::RecordedFrame> frame_;
  std::uint64_t blocks_ = 0;
};

}  // namespace tilewire::match
