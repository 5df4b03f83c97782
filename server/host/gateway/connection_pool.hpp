// Bounds a group of connections in number and in time. At a limit, the address that has the most loses its
// oldest, so neither idle connections nor a few busy addresses can keep a newcomer out. It has no sockets and
// no clock.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "net/protocol.hpp"

namespace tilewire::host {

class ConnectionPool {
 public:
  struct Limits {
    std::size_t connections = 1;
    std::size_t connections_per_address = 1;
    net::Time timeout{};
  };
  enum class Ticket : std::uint64_t { none };
  enum class Eviction : std::uint8_t { timed_out, pool_full, address_full };
  /// Closes a connection, which has already left the pool.
  using Evict = std::function<void(Eviction)>;

  explicit ConnectionPool(const Limits& limits) : limits_(limits) {}

  /// An empty `address` has no limit of its own.
  Ticket add(const std::string& address, net::Time now, Evict evict);
  /// Does nothing if the connection has already left.
  void remove(Ticket ticket);
  /// Evicts the connections that have been in the pool for longer than the timeout.
  void poll(net::Time now);
  std::size_t size() const { return members_.size(); }

 private:
  struct Member {
    std::string address;
    net::Time deadline;
    Evict evict;
  };

  /// Of two addresses, the one with the lower rank loses a connection first: its number of connections,
  /// negated, and then its oldest.
  using Rank = std::pair<std::ptrdiff_t, Ticket>;

  static Rank rank_of(const std::set<Ticket>& tickets) { return {-std::ssize(tickets), *tickets.begin()}; }
  void evict_member(Ticket ticket, Eviction why);

  Limits limits_;
  /// Tickets count up, so the oldest is first in both of these.
  std::map<Ticket, Member> members_;
  std::map<std::string, std::set<Ticket>> by_address_;
  /// One for each address.
  std::set<Rank> ranks_;
  std::uint64_t last_ticket_ = 0;
};

}  // namespace tilewire::host
