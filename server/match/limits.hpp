// The bounds on what clients may ask of a server.
#pragma once

#include <cstddef>

#include "net/protocol.hpp"

namespace tilewire::match {

using namespace std::chrono_literals;

struct Limits {
  std::size_t matches = 64;
  std::size_t spectators = 64;  ///< In one match.
  std::size_t connections = 8192;
  /// Loopback is exempt, so that bots work with the defaults.
  std::size_t connections_per_address = 64;
  std::size_t unfinished_joins = 1024;
  /// To finish the handshake and say hello. Loading the world has `join_time` on top.
  net::Time hello_time = 5s;
  net::Time join_time = 30s;
  /// How long a silent client keeps its seat.
  net::Time grace = 15s;
  std::size_t name_bytes = 32;
  std::size_t message_bytes = 1024;
  double packets_per_second = 1000;
  double messages_per_second = 200;
  /// Events that a client has not acknowledged. Past this it gets them by the stream, with a new baseline,
  /// and past eight times this it is too slow.
  std::size_t backlog = 2048;
};

}  // namespace tilewire::match
