// A bounded queue from any number of threads to one. Neither end takes a lock, so a thread that is held up
// cannot hold up a tick.
#pragma once

#include <semaphore.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <vector>

namespace tilewire::host {

template <class Message>
class Mailbox {
 public:
  /// Past this, only messages that must not be lost are taken. There are at most a few of those a session.
  static constexpr std::size_t capacity = 32768;

  enum class Outcome : std::uint8_t { first, queued, dropped };

  Mailbox() { sem_init(&wake_, 0, 0); }
  ~Mailbox() {
    take();
    sem_destroy(&wake_);
  }
  Mailbox(const Mailbox&) = delete;
  Mailbox& operator=(const Mailbox&) = delete;

  Outcome push(Message message, bool droppable) {
    if (droppable && size_ >= capacity) return Outcome::dropped;
    ++size_;
    auto* node = new Node{std::move(message)};
    Node* before = newest_;
    do {
      node->before = before;
    } while (!newest_.compare_exchange_weak(before, node));
    if (before != nullptr) return Outcome::queued;
    sem_post(&wake_);
    return Outcome::first;
  }

  /// Oldest first. The list lasts until the next call.
  std::vector<Message>& take() {
    taken_.clear();
    if (newest_ == nullptr) return taken_;
    sem_trywait(&wake_);
    for (std::unique_ptr<Node> node(newest_.exchange(nullptr)); node; node.reset(node->before))
      taken_.push_back(std::move(node->message));
    size_ -= taken_.size();
    std::ranges::reverse(taken_);
    return taken_;
  }

  /// Sleeps until there is a message, or the mailbox is closed.
  void wait() {
    while (newest_ == nullptr && !closed_) sem_wait(&wake_);
  }

  void close() {
    closed_ = true;
    sem_post(&wake_);
  }

  bool closed() const { return closed_; }

 private:
  struct Node {
    Message message;
    Node* before = nullptr;
  };

  std::atomic<Node*> newest_ = nullptr;
  std::atomic<std::size_t> size_ = 0;
  std::atomic<bool> closed_ = false;
  sem_t wake_{};
  std::vector<Message> taken_;
};

}  // namespace tilewire::host
