// A bounded queue from any number of threads to one thread. The lock is held only to append one message or to
// swap two vectors, and never while a message is handled.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <vector>

namespace tilewire::host {

template <class Message>
class Mailbox {
 public:
  /// When this many are waiting, droppable messages are dropped. Others are still queued, because each
  /// session causes only a few of them.
  static constexpr std::size_t capacity = 32768;

  /// `first` means that the mailbox was empty, so its reader may need to be woken.
  enum class Outcome : std::uint8_t { first, queued, dropped };

  Outcome push(Message message, bool droppable) {
    {
      const std::scoped_lock lock(mutex_);
      if (droppable && queued_.size() >= capacity) return Outcome::dropped;
      queued_.push_back(std::move(message));
      if (queued_.size() > 1) return Outcome::queued;
    }
    changed_.notify_one();
    return Outcome::first;
  }

  /// Returns all waiting messages, oldest first. The list is valid until the next call.
  std::vector<Message>& take() {
    taken_.clear();
    const std::scoped_lock lock(mutex_);
    taken_.swap(queued_);
    return taken_;
  }

  /// Sleeps until there is a message, or the mailbox is closed.
  void wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return !queued_.empty() || closed_; });
  }

  void close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    changed_.notify_one();
  }

  bool closed() const { return closed_; }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Message> queued_;
  std::atomic<bool> closed_ = false;
  /// Only the reading thread uses this.
  std::vector<Message> taken_;
};

}  // namespace tilewire::host
