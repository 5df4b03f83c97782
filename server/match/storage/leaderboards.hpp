// The leaderboards of one match: the scores and requests of its mode, and what its clients are shown.
#pragma once

#include <deque>

#include "content/game.hpp"
#include "match/storage/store_service.hpp"

namespace tilewire::match {

class Leaderboards {
 public:
  static constexpr std::size_t max_waiting_callbacks = 1024;
  /// Longer names are cut for clients, so that a board fits one packet.
  static constexpr std::size_t max_shown_name_bytes = 64;

  using Callback = std::function<void(const store::Entries&)>;

  void use_boards(const std::vector<content::LeaderboardDef>& defs);

  // These two throw an `Error` if the game has no such board.
  /// The score of a player with no identity, who is a bot, is left out.
  void submit(std::string_view board, const std::string& identity, LeaderboardEntry entry);
  void ask_top(std::string_view board, int count, Callback callback);
  /// Call it when the mode is replaced.
  void forget_callbacks() { waiting_.clear(); }

  /// Sends each player's best new score, and then the requests, whose answers so include those.
  void flush(const std::function<void(StoreRequest)>& send);
  void receive(StoreAnswer answer);
  void run_callbacks();

  /// The boards that have changed. Each is returned at most once in `period` ticks.
  std::vector<Leaderboard> take_changes(Tick now, int period);
  /// What `take_changes` has last returned of each board.
  std::vector<Leaderboard> shown() const;

 private:
  struct Board {
    content::LeaderboardDef def{};
    std::optional<store::Entries> top{};
    std::optional<Leaderboard> shown{};
    bool changed = false;
    Tick next_change{};

    store::Board key() const { return {def.name, def.lowest_is_best}; }
  };
  struct Waiting {
    TopRequest request{};
    Callback callback{};
  };

  store::Board key_of(std::string_view name) const;
  /// The entries to answer with while the database is away.
  store::Entries last_known(const TopRequest& request) const;

  std::vector<Board> boards_;
  /// By board and player.
  std::map<std::pair<std::string, std::string>, store::Score> scores_;
  std::vector<StoreRequest> requests_;
  std::map<std::uint64_t, Waiting> waiting_;
  std::deque<TopAnswer> answers_;
  std::uint64_t last_request_ = 0;
};

}  // namespace tilewire::match
