// The writes that wait for the database, oldest first. A player's newer document or better score takes the
// place of the one that waits, so a long outage costs one entry for each.
#pragma once

#include <list>
#include <map>

#include "store/records.hpp"

namespace tilewire::store {

class WriteQueue {
 public:
  static constexpr std::size_t max_writes = 65536;
  static constexpr std::size_t max_bytes = std::size_t{64} << 20;

  /// Returns false, and drops the write, if the queue is full.
  bool push(Write write);
  /// Copies the oldest writes. They stay in the queue until they are removed, but are no longer replaced.
  std::vector<Write> oldest(std::size_t count);
  /// Removes some of the writes that `oldest` has returned.
  void remove(std::size_t first, std::size_t count);

  std::size_t size() const { return writes_.size(); }
  std::size_t bytes() const { return bytes_; }
  /// How many entries have ever been added, and removed.
  std::uint64_t added() const { return removed_ + size(); }
  std::uint64_t removed() const { return removed_; }

 private:
  std::list<Write> writes_;
  std::map<std::string, Write*> replaceable_;
  std::size_t bytes_ = 0;
  std::uint64_t removed_ = 0;
};

}  // namespace tilewire::store
