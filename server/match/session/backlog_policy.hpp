// Decides what to do about the events and removals that a client has not acknowledged.
//
// A large backlog alone does not show that a client is slow, because one tick can make any number of events.
// So a burst is sent over the stream, with a baseline. A client is too slow only if it does not catch up.
#pragma once

#include <cstddef>
#include <optional>

#include "net/protocol.hpp"

namespace tilewire::match {

class BacklogPolicy {
 public:
  struct Backlog {
    std::size_t events = 0;
    std::size_t event_bytes = 0;
    std::size_t removals = 0;
    bool has_stream = false;
    /// The client has not yet confirmed its last baseline, so it gets no other.
    bool awaits_baseline = false;
  };

  /// The caller does these in this order.
  struct Verdict {
    /// The client's next baseline tells it that it has missed events.
    bool drop_events = false;
    bool send_baseline = false;
    bool too_slow = false;
  };

  /// `limit` is `Limits::backlog`.
  explicit BacklogPolicy(std::size_t limit) : limit_(limit) {}

  /// Call it before each snapshot.
  Verdict judge(const Backlog& backlog, net::Time now);
  /// A new stream starts with a baseline.
  void on_new_stream() { owes_baseline_ = false; }

 private:
  std::size_t limit_;
  /// The size of the burst that went with the unconfirmed baseline. It does not count against the client.
  std::size_t burst_ = 0;
  /// Events were dropped, so the client can get no later ones until it has had a baseline.
  bool owes_baseline_ = false;
  /// Since when the client has been over the limit without a break.
  std::optional<net::Time> behind_since_;
};

}  // namespace tilewire::match
