#include "store/write_queue.hpp"

#include <fmt/core.h>

namespace tilewire::store {
namespace {

std::size_t bytes_of(const Write& write) {
  if (const auto* result = std::get_if<Result>(&write)) return result->json.size();
  if (const auto* document = std::get_if<Document>(&write)) return document->json.size();
  return std::get<Score>(write).entry.name.size();
}

/// Writes with the same key are for the same row. A result has none.
std::string row_key(const Write& write) {
  if (const auto* document = std::get_if<Document>(&write)) return "document " + document->player;
  const auto* score = std::get_if<Score>(&write);
  if (score == nullptr) return "";
  return fmt::format("score {} {} {}", score->board.name, score->board.lowest_is_best, score->player);
}

bool replaces(const Write& write, const Write& waiting) {
  if (const auto* score = std::get_if<Score>(&write))
    return score->board.is_better(score->entry.score, std::get<Score>(waiting).entry.score);
  const auto age = [](const Document& document) { return std::pair(document.session, document.revision); };
  return age(std::get<Document>(write)) > age(std::get<Document>(waiting));
}

}  // namespace

bool WriteQueue::push(Write write) {
  std::string key = row_key(write);
  const auto found = replaceable_.find(key);
  Write* waiting = found != replaceable_.end() ? found->second : nullptr;
  if (waiting != nullptr && !replaces(write, *waiting)) return true;
  const std::size_t bytes = bytes_ + bytes_of(write) - (waiting != nullptr ? bytes_of(*waiting) : 0);
  if (bytes > max_bytes || (waiting == nullptr && size() == max_writes)) return false;
  bytes_ = bytes;
  if (waiting == nullptr) waiting = &writes_.emplace_back();
  *waiting = std::move(write);
  if (!key.empty()) replaceable_[std::move(key)] = waiting;
  return true;
}

std::vector<Write> WriteQueue::oldest(std::size_t count) {
  std::vector<Write> copies;
  for (auto write = writes_.begin(); write != writes_.end() && copies.size() < count; ++write) {
    copies.push_back(*write);
    const auto found = replaceable_.find(row_key(*write));
    if (found != replaceable_.end() && found->second == &*write) replaceable_.erase(found);
  }
  return copies;
}

void WriteQueue::remove(std::size_t first, std::size_t count) {
  auto write = std::next(writes_.begin(), static_cast<std::ptrdiff_t>(first));
  for (std::size_t i = 0; i < count; ++i, ++removed_) {
    bytes_ -= bytes_of(*write);
    write = writes_.erase(write);
  }
}

}  // namespace tilewire::store
