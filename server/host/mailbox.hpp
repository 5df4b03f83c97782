// A bounded queue between two threads. The reader takes no lock while it is empty, which on a tick it nearly
// always is.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <vector>

namespace tilewire::host {

template <class Message>
class Mailbox {
 public:
  /// Past this, only messages that must not be lost are taken. There are at most a few of those a session.
  static constexpr std::size_t capacity = 32768;

  enum class Outcome : std::uint8_t { first, queued, dropped };

  Outcome push(Message message, bool droppable) {
    const std::scoped_lock lock(mutex_);
    if (droppable && waiting_.size() >= capacity) return Outcome::dropped;
    waiting_.push_back(std::move(message));
    filled_.store(true, std::memory_order_release);
    wake_.notify_one();
    return waiting_.size() == 1 ? Outcome::first : Outcome::queued;
  }

  /// The list lasts until the next call.
  std::vector<Message>& take() {
    taken_.clear();
    if (!filled_.load(std::memory_order_acquire)) return taken_;
    const std::scoped_lock lock(mutex_);
    taken_.swap(waiting_);
    filled_.store(false, std::memory_order_relaxed);
    return taken_;
  }

  /// Sleeps until there is a message, or the mailbox is closed.
  void wait() {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return !waiting_.empty() || closed(); });
  }

  void close() {
    const std::scoped_lock lock(mutex_);
    closed_.store(true);
    wake_.notify_one();
  }

  bool closed() const { return closed_.load(); }

 private:
  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<Message> waiting_;
  std::vector<Message> taken_;
  std::atomic<bool> filled_ = false;
  std::atomic<bool> closed_ = false;
};

}  // namespace tilewire::host
