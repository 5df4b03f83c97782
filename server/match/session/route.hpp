// Chooses the path for a session's packets: a UDP address that has answered a challenge, or else the TCP
// stream.
#pragma once

#include <optional>

#include "match/session/messages.hpp"

namespace tilewire::match {

class Route {
 public:
  /// Call it for each authentic packet that came over UDP. Returns a challenge to send back, if the address
  /// is not validated yet or the client is probing whether UDP works.
  std::optional<std::uint64_t> on_datagram(const Endpoint& from, bool is_probe, std::uint64_t response,
                                           net::Time now);
  void on_stream_packet() { last_datagram_.reset(); }
  /// Null to use the stream.
  const Endpoint* datagram_path(net::Time now) const;

  StreamId stream{};
  Path stream_kind = Path::tls;

 private:
  std::optional<Endpoint> validated_;
  std::optional<Endpoint> candidate_;
  std::uint64_t challenge_ = 0;
  std::optional<net::Time> last_challenge_;
  std::optional<net::Time> last_datagram_;
};

}  // namespace tilewire::match
