// The bounds on what clients may ask of a server.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "net/goodbye.hpp"
#include "net/protocol.hpp"

namespace tilewire::match {

using namespace std::chrono_literals;

struct Limits {
  std::size_t matches = 64;
  /// Named matches that one account has started, or without tokens one address. Loopback is exempt.
  std::size_t matches_per_client = 8;
  std::size_t spectators = 64;  ///< In one match.
  /// These two count sessions too, which outlive their streams. Loopback is exempt from the second, so that
  /// bots work with the defaults.
  std::size_t connections = 8192;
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

/// Each resume costs its worker a baseline. The SDK redials at half this rate.
inline constexpr double resumes_per_second = 8;

/// The limits, for their counters.
enum class Bound : std::uint8_t {
  connections,
  connections_per_address,
  unfinished_joins,
  join_time,
  grace,
  matches,
  matches_per_client,
  spectators,
  frame_size,
  name_size,
  message_size,
  packet_rate,
  message_rate,
  resume_rate,
  backlog,
};
inline constexpr std::array<std::string_view, 15> bound_names{"connections",
                                                              "connections_per_address",
                                                              "unfinished_joins",
                                                              "join_time",
                                                              "grace",
                                                              "matches",
                                                              "matches_per_client",
                                                              "spectators",
                                                              "frame_size",
                                                              "name_size",
                                                              "message_size",
                                                              "packet_rate",
                                                              "message_rate",
                                                              "resume_rate",
                                                              "backlog"};

/// Why a client is sent away, and the limit that it has passed, if that is why.
struct Refusal {
  net::Goodbye goodbye{};
  std::optional<Bound> bound{};
};

inline Refusal over(Bound bound, net::Reason reason, std::string text) {
  return {{reason, std::move(text)}, bound};
}

}  // namespace tilewire::match
