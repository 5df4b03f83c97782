#include "match/storage/store_service.hpp"

#include <utility>

#include "store/store.hpp"

namespace tilewire::match {

void StoreService::handle(StoreRequest request, const Reply& reply) {
  if (auto* document = std::get_if<store::Document>(&request)) {
    store_->write(std::move(*document));
  } else if (const auto* score = std::get_if<store::Score>(&request)) {
    store_->write(*score);
    read(score->board);
  } else if (const auto* top = std::get_if<TopRequest>(&request)) {
    store_->read_top(top->board, top->count, [id = top->id, reply](std::optional<store::Entries> entries) {
      reply(TopAnswer{id, std::move(entries)});
    });
  } else {
    const store::Board& board = std::get<WatchBoard>(request).board;
    if (const std::optional<store::Entries>& known = watched_[board].entries) reply(BoardTop{board, *known});
    read(board);
  }
}

void StoreService::refresh() {
  for (const auto& [board, watched] : watched_) {
    if (!watched.being_read) read(board);
  }
}

void StoreService::read(const store::Board& board) {
  Watched& watched = watched_[board];
  watched.read_again = std::exchange(watched.being_read, true);
  if (watched.read_again) return;
  store_->read_top(board, entries_shown, [this, board, &watched](std::optional<store::Entries> entries) {
    watched.being_read = false;
    if (!entries) return;
    if (std::exchange(watched.entries, entries) != entries) broadcast_(BoardTop{board, *entries});
    if (watched.read_again) read(board);
  });
}

}  // namespace tilewire::match
