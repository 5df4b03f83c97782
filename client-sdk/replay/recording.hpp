// Validates and indexes the blocks of a recording, and decodes their frames on demand.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "net/codec/game_event.hpp"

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

class Recording {
 public:
  /// Keeps the blocks before the first truncated or damaged one. Throws an `Error` if no block is left,
  /// or if the world or a block would take more memory than `max_bytes`.
  Recording(std::string bytes, std::size_t max_bytes);

  const std::shared_ptr<const sim::CompiledWorld>& compiled() const { return compiled_; }
  const std::string& match() const { return match_; }
  bool complete() const { return complete_; }
  Tick first_tick() const { return blocks_.front().first_tick; }
  Tick last_tick() const { return last_tick_; }

  std::size_t block_count() const { return blocks_.size(); }
  /// Returns the index of the last block that starts with a full frame at or before `tick`.
  std::size_t seek_block(double tick) const;
  std::vector<RecordedFrame> frames(std::size_t block) const;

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
  std::size_t max_bytes_;
  std::shared_ptr<const sim::CompiledWorld> compiled_;
  std::string match_;
  std::vector<Block> blocks_;
  Tick last_tick_{};
  bool complete_ = false;
};

}  // namespace tilewire::sdk
