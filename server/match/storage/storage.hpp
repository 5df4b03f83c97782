// All that one match keeps in a store, and its link to that store.
#pragma once

#include "match/players/roster.hpp"
#include "match/storage/documents.hpp"
#include "match/storage/leaderboards.hpp"

namespace tilewire::match {

class Storage {
 public:
  using Send = std::function<void(StoreRequest)>;

  /// With an empty `send`, the match has a store of its own, in memory.
  explicit Storage(Send send);
  ~Storage();
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;

  /// Does for a match with its own store what the lobby does for others: sets the identity and the document.
  void prepare(PlayerJoin& join);
  /// Sends the scores and requests that have been made since the last call.
  void flush() { leaderboards_.flush(send_); }

  Documents& documents() { return documents_; }
  const Leaderboards& leaderboards() const { return leaderboards_; }
  Leaderboards& leaderboards() { return leaderboards_; }

 private:
  struct OwnStore;

  OwnStore& own_store();

  bool has_own_store_;
  /// Null until it is first needed.
  std::unique_ptr<OwnStore> own_store_;
  Send send_;
  Documents documents_;
  Leaderboards leaderboards_;
};

}  // namespace tilewire::match
