// What matches ask of the store, and the service that does it. The service also keeps the top of each
// leaderboard, so that any number of matches share one query.
#pragma once

#include <functional>
#include <map>

#include "store/records.hpp"

namespace tilewire::store {
class Store;
}

namespace tilewire::match {

struct TopRequest {
  std::uint64_t id = 0;
  store::Board board{};
  int count = 0;
};

/// Asks for a `BoardTop` now, and after each change.
struct WatchBoard {
  store::Board board{};
};

using StoreRequest = std::variant<store::Document, store::Score, TopRequest, WatchBoard>;

struct TopAnswer {
  std::uint64_t id = 0;
  /// Not set if the database is away.
  std::optional<store::Entries> entries{};
};

struct BoardTop {
  store::Board board{};
  store::Entries entries{};
};

using StoreAnswer = std::variant<TopAnswer, BoardTop>;

class StoreService {
 public:
  /// The size of a `BoardTop`.
  static constexpr int entries_shown = 10;

  using Reply = std::function<void(StoreAnswer)>;

  /// `broadcast` sends an answer to all matches.
  StoreService(store::Store& store, Reply broadcast) : store_(&store), broadcast_(std::move(broadcast)) {}

  void handle(StoreRequest request, const Reply& reply);
  /// Reads the watched boards again, because another server may have changed them.
  void refresh();

 private:
  struct Watched {
    std::optional<store::Entries> entries{};
    bool being_read = false;
    /// A score has come since that read was asked for.
    bool read_again = false;
  };

  void read(const store::Board& board);

  store::Store* store_;
  Reply broadcast_;
  std::map<store::Board, Watched> watched_;
};

}  // namespace tilewire::match
