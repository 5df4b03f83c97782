// Gets WebRTC's datagrams to the worker that owns their session. Any thread may call it.
//
// A DTLS record has no connection id, so the kernel cannot steer it, and any worker may read it. Its session
// is found by the address that it came from, which a STUN request has authenticated before.
#pragma once

#include <array>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>
#include <unordered_set>

#include "host/webrtc/datagram_buffer.hpp"

namespace tilewire::host::webrtc {

/// A client chooses its addresses, so each table has a random key. Otherwise clients could all pick addresses
/// of one bucket, and every lookup there would take time in proportion to their number.
class AddressHash {
 public:
  AddressHash();
  std::size_t operator()(const match::Endpoint& address) const;

 private:
  /// A factor for each 32 bits of the host, a factor for the port, and a number to add.
  std::array<std::uint64_t, 6> key_{};
};

class Router {
 public:
  /// For one worker.
  static constexpr std::size_t max_queued_datagrams = 4096;

  explicit Router(std::size_t workers) : queues_(workers) {}

  /// Only the sessions that may open a data channel are added, so junk never waits in an idle worker's queue.
  void add_session(net::ConnectionId session);
  void remove_session(net::ConnectionId session);
  /// Returns `none` for a ufrag that no session has.
  net::ConnectionId owner_of_ufrag(std::string_view ufrag) const;

  /// Returns false if another session has the address. Otherwise a player could cut off another one, with a
  /// request that has a forged source address.
  bool claim(const match::Endpoint& address, net::ConnectionId session);
  void release(const match::Endpoint& address);
  /// Returns `none` for an address that no session has.
  net::ConnectionId owner_of(const match::Endpoint& address) const;

  /// Queues a datagram for a worker, without waking it. Returns false if the queue is full.
  bool forward(std::size_t worker, const match::Datagram& datagram);
  /// Replaces the content of `into` with the worker's queue.
  void take(std::size_t worker, DatagramBuffer& into);

 private:
  struct Queue {
    std::mutex mutex;
    DatagramBuffer datagrams;
  };

  /// It guards the two tables below.
  mutable std::shared_mutex owners_mutex_;
  std::unordered_map<match::Endpoint, net::ConnectionId, AddressHash> owners_;
  std::unordered_set<net::ConnectionId> sessions_;
  std::vector<Queue> queues_;
};

}  // namespace tilewire::host::webrtc
