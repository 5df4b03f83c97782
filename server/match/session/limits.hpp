// The limits on what clients may ask of a server.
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
  /// How many named matches one account may start, or without tokens one address. Loopback has no limit.
  std::size_t matches_per_client = 8;
  std::size_t spectators = 64;  ///< In one match.
  /// These two apply to sessions as well, because a session can outlive its connection. Loopback has no limit
  /// per address, so that bots work with the defaults.
  std::size_t connections = 8192;
  std::size_t connections_per_address = 64;
  std::size_t unfinished_joins = 1024;
  /// The time for the TLS handshake and the `Hello`. After that, the client has `join_time` to load the
  /// world.
  net::Time hello_time = 5s;
  net::Time join_time = 30s;
  /// How long a silent client keeps its seat.
  net::Time grace = 15s;
  std::size_t name_bytes = 32;
  std::size_t message_bytes = 1024;
  double packets_per_second = 1000;
  double messages_per_second = 200;
  /// In bytes a second. Beyond it, a client gets only one packet of each snapshot. See `SendRate`.
  double send_rate = 128'000;
  /// The most events that a client may leave unacknowledged. Above this it gets them over TCP, with a new
  /// baseline. `BacklogPolicy` says when it is disconnected as too slow.
  std::size_t backlog = 2048;
};

/// Each resume costs the worker a baseline. The SDK reconnects at half this rate at most.
inline constexpr double resumes_per_second = 8;

/// Names each limit in the metrics.
enum class Limit : std::uint8_t {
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
inline constexpr std::array<std::string_view, 15> limit_names{"connections",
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

/// Why a client is refused or disconnected, and the limit that it exceeded, if any.
struct Refusal {
  net::Goodbye goodbye{};
  std::optional<Limit> limit{};
};

inline Refusal over_limit(Limit limit, net::Reason reason, std::string text) {
  return {{reason, std::move(text)}, limit};
}

// The gateway refuses a new connection with these, and the lobby a join that has begun.
inline Refusal join_took_too_long() {
  return over_limit(Limit::join_time, net::Reason::timed_out, "the join took too long");
}
inline Refusal too_many_joining() {
  return over_limit(Limit::unfinished_joins, net::Reason::server_full,
                    "too many clients are joining at once");
}

}  // namespace tilewire::match
