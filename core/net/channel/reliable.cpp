#include "net/channel/reliable.hpp"

#include <algorithm>

#include "tilewire/v1/packet.pb.h"

namespace tilewire::net {
namespace {

// The most bytes that Protocol Buffers adds around an item, and around a run.
constexpr std::size_t item_framing = 3;
constexpr std::size_t run_framing = 14;

}  // namespace

void ReliableSender::push(Item item) {
  bytes_ += item->size();
  entries_.push_back({std::move(item), std::nullopt});
}

std::size_t ReliableSender::write(v1::Packet& packet, PacketNumber number, std::size_t budget) {
  std::size_t used = 0;
  v1::Run* run = nullptr;
  for (std::size_t i = 0; i < std::min(entries_.size(), reliable_window); ++i) {
    Entry& entry = entries_[i];
    if (!entry.item || entry.packet) {
      run = nullptr;
      continue;
    }
    const std::size_t cost = entry.item->size() + item_framing + (run == nullptr ? run_framing : 0);
    if (used + cost > budget) break;
    if (run == nullptr) {
      run = packet.add_runs();
      run->set_first(first_ + i);
    }
    run->add_items(*entry.item);
    entry.packet = number;
    used += cost;
  }
  return used;
}

void ReliableSender::on_delivery(PacketNumber number, bool delivered) {
  for (std::size_t i = 0; i < std::min(entries_.size(), reliable_window); ++i) {
    Entry& entry = entries_[i];
    if (entry.packet != number) continue;
    entry.packet.reset();
    if (!delivered) continue;
    bytes_ -= entry.item->size();
    entry.item.reset();
  }
  forget(first_);
}

void ReliableSender::resend_all() {
  for (Entry& entry : entries_) entry.packet.reset();
}

void ReliableSender::write_backlog(v1::Run& run) {
  run.set_first(first_);
  // An acknowledged item is written as an empty string. The receiver already has it, and ignores the copy.
  for (Entry& entry : entries_) {
    run.add_items(entry.item ? *entry.item : std::string());
    entry.packet = sent_on_stream;
  }
}

void ReliableSender::forget(std::uint64_t end) {
  for (; !entries_.empty() && (first_ < end || !entries_.front().item); ++first_) {
    if (entries_.front().item) bytes_ -= entries_.front().item->size();
    entries_.pop_front();
  }
}

bool ReliableSender::has_unsent() const {
  const auto end = entries_.begin() + static_cast<std::ptrdiff_t>(std::min(entries_.size(), reliable_window));
  return std::any_of(entries_.begin(), end, [](const Entry& entry) { return entry.item && !entry.packet; });
}

void ReliableReceiver::store(const v1::Run& run) {
  std::uint64_t number = run.first();
  for (const std::string& item : run.items()) {
    if (number >= expected_) waiting_.try_emplace(number, item);
    ++number;
  }
}

bool ReliableReceiver::read(const v1::Run& run) {
  const std::uint64_t limit = expected_ + reliable_window;
  if (run.first() > limit || run.first() + static_cast<std::uint64_t>(run.items_size()) > limit) return false;
  store(run);
  return true;
}

bool ReliableReceiver::read_backlog(const v1::Run& backlog) {
  const bool contiguous = backlog.first() <= expected_;
  if (!contiguous) {
    expected_ = backlog.first();
    waiting_.erase(waiting_.begin(), waiting_.lower_bound(expected_));
  }
  store(backlog);
  return contiguous;
}

std::optional<std::string> ReliableReceiver::next() {
  if (waiting_.empty() || waiting_.begin()->first != expected_) return std::nullopt;
  ++expected_;
  return std::move(waiting_.extract(waiting_.begin()).mapped());
}

}  // namespace tilewire::net
