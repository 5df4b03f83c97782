// Validates and indexes the blocks of a recording, and decodes their frames on demand.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "net/codec/game_event.hpp"
#include "tilewire/replay.hpp"

namespace tilewire::sdk {

struct RecordedFrame {
  Tick tick{};
  std::vector<net::GameEvent> events{};
  std::vector<std::pair<BodyId, Removal>> removals{};
  std::map<BodyId, sim::BodyProperties> properties{};
  std::map<BodyId, sim::Motion> poses{};
  /// A full frame lists every body, and has the rest of the match in `state`. Playback can start from it.
  bool full = false;
  std::vector<net::GameEvent> state{};
};

/// The part of a recording that is played in one world.
struct Segment {
  /// Its blocks are from this one up to, but not including, `end_block`.
  std::size_t first_block = 0;
  std::size_t end_block = 0;
  Tick first_tick{};
  Tick last_tick{};
  int tick_rate = 0;
  /// In seconds from the start of the recording.
  double start = 0;

  double end() const { return start + static_cast<double>(last_tick - first_tick) / tick_rate; }
};

class Recording {
 public:
  /// Keeps the blocks before the first truncated or damaged one. Throws an `Error` if no block is left,
  /// or if a world or a block would take more memory than the options allow.
  Recording(std::string bytes, const ReplayOptions& options);

  const std::string& match() const { return match_; }
  bool complete() const { return complete_; }
  /// There is at least one.
  const std::vector<Segment>& segments() const { return segments_; }
  /// Only the world that was last asked for is kept in memory.
  const std::shared_ptr<const sim::CompiledWorld>& world_of(std::size_t segment);

  /// Returns the index of the segment's last block that starts with a full frame at or before `tick`.
  std::size_t seek_block(const Segment& segment, double tick) const;
  /// `def` is the world of the block's segment.
  std::vector<RecordedFrame> frames(std::size_t block, const sim::WorldDef& def) const;

 private:
  struct Block {
    std::size_t offset = 0;
    std::size_t size = 0;
    Tick first_tick{};
    bool full = false;
  };

  /// `bodies` are those that exist before the block, and then those after it.
  void index_block(std::size_t offset, std::size_t size, std::set<BodyId>& bodies);

  std::string bytes_;
  ReplayOptions options_;
  std::shared_ptr<const sim::CompiledWorld> world_;
  /// The segment that `world_` is of.
  std::size_t loaded_segment_ = 0;
  std::string match_;
  std::vector<Block> blocks_;
  std::vector<Segment> segments_;
  bool complete_ = false;
};

}  // namespace tilewire::sdk
