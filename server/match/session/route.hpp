// Which way a session's packets go: to a UDP address that has answered a challenge, or else by the stream.
#pragma once

#include <optional>

#include "match/session/messages.hpp"

namespace tilewire::match {

class Route {
 public:
  /// Takes a packet that came by UDP and is no replay. Returns a challenge to
  /// send there, if the address has not proved itself or the client is asking whether UDP works.
  std::optional<std::uint64_t> heard_datagram(const Endpoint& from, bool is_probe, std::uint64_t response,
                                              net::Time now);
  void heard_stream() { last_datagram_.reset(); }
  /// Null to use the stream.
  const Endpoint* datagram_path(net::Time now) const;

  StreamId stream{};

 private:
  std::optional<Endpoint> proven_;
  std::optional<Endpoint> candidate_;
  std::uint64_t challenge_ = 0;
  std::optional<net::Time> last_challenge_;
  std::optional<net::Time> last_datagram_;
};

}  // namespace tilewire::match
