#include "match/storage/leaderboards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "net/codec/utf8.hpp"

namespace tilewire::match {

void Leaderboards::use_boards(const std::vector<content::LeaderboardDef>& defs) {
  boards_.clear();
  for (const content::LeaderboardDef& def : defs) {
    boards_.push_back({def});
    requests_.emplace_back(WatchBoard{boards_.back().key()});
  }
}

store::Board Leaderboards::key_of(std::string_view name) const {
  std::vector<std::string> names;
  for (const Board& board : boards_) {
    if (board.def.name == name) return board.key();
    names.push_back(board.def.name);
  }
  if (!names.empty()) throw Error(sim::unknown_name("leaderboard", name, names));
  throw Error(fmt::format("the game has no leaderboards, so add [leaderboards.{}] to its file", name));
}

void Leaderboards::submit(std::string_view board, const std::string& identity, LeaderboardEntry entry) {
  const store::Score score{key_of(board), identity, std::move(entry)};
  if (identity.empty()) return;
  store::Score& best = scores_.try_emplace({score.board.name, identity}, score).first->second;
  if (score.board.is_better(score.entry.score, best.entry.score)) best = score;
}

void Leaderboards::ask_top(std::string_view board, int count, Callback callback) {
  const TopRequest request{++last_request_, key_of(board), count};
  if (waiting_.size() == max_waiting_callbacks)
    throw Error(fmt::format("top: a match may wait for {} answers at once", max_waiting_callbacks));
  waiting_[request.id] = {request, std::move(callback)};
  requests_.emplace_back(request);
}

void Leaderboards::flush(const std::function<void(StoreRequest)>& send) {
  for (auto& [key, score] : scores_) send(std::move(score));
  scores_.clear();
  for (StoreRequest& request : requests_) send(std::move(request));
  requests_.clear();
}

void Leaderboards::receive(StoreAnswer answer) {
  if (auto* top = std::get_if<TopAnswer>(&answer)) {
    answers_.push_back(std::move(*top));
    return;
  }
  BoardTop& change = std::get<BoardTop>(answer);
  const auto board = std::ranges::find(boards_, change.board, &Board::key);
  if (board == boards_.end() || board->top == change.entries) return;
  board->top = std::move(change.entries);
  board->changed = true;
}

store::Entries Leaderboards::last_known(const TopRequest& request) const {
  const auto board = std::ranges::find(boards_, request.board, &Board::key);
  store::Entries entries = board != boards_.end() && board->top ? *board->top : store::Entries();
  entries.resize(std::min(entries.size(), static_cast<std::size_t>(request.count)));
  return entries;
}

void Leaderboards::run_callbacks() {
  while (!answers_.empty()) {
    const TopAnswer answer = std::move(answers_.front());
    answers_.pop_front();
    if (const auto found = waiting_.extract(answer.id))
      found.mapped().callback(answer.entries ? *answer.entries : last_known(found.mapped().request));
  }
}

std::vector<Leaderboard> Leaderboards::take_changes(Tick now, int period) {
  std::vector<Leaderboard> changes;
  for (Board& board : boards_) {
    if (!board.changed || now < board.next_change) continue;
    board.changed = false;
    board.next_change = now + period;
    Leaderboard shown{board.def.name, board.def.title, board.def.time, board.top.value_or(store::Entries())};
    // Another program may have written the row.
    for (LeaderboardEntry& entry : shown.entries)
      entry.name = net::is_utf8(entry.name) ? net::shortened(entry.name, max_shown_name_bytes) : "?";
    board.shown = shown;
    changes.push_back(std::move(shown));
  }
  return changes;
}

std::vector<Leaderboard> Leaderboards::shown() const {
  std::vector<Leaderboard> all;
  for (const Board& board : boards_) {
    if (board.shown) all.push_back(*board.shown);
  }
  return all;
}

}  // namespace tilewire::match
