// The constants that both ends of the protocol rely on.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace tilewire::net {

/// A moment on the caller's clock, or the time between two. Nothing in the core reads a clock of its own.
using Time = std::chrono::nanoseconds;
using namespace std::chrono_literals;

/// Its first byte names the worker that holds the session.
enum class ConnectionId : std::uint32_t { none };
using PacketNumber = std::uint64_t;
/// In place of a packet's number, for what went in a baseline and so is never lost.
inline constexpr PacketNumber sent_on_stream = ~PacketNumber{0} - 1;

inline constexpr std::uint32_t protocol_version = 1;

/// Fits every path on the Internet, tunnels included.
inline constexpr std::size_t max_packet_bytes = 1200;
inline constexpr std::size_t max_client_frame_bytes = 8192;
inline constexpr std::size_t max_server_frame_bytes = std::size_t{128} << 20;
inline constexpr std::size_t max_cached_worlds = 16;
/// The most inputs that one packet repeats, and the furthest ahead that one may be.
inline constexpr std::size_t max_inputs = 64;
inline constexpr std::int64_t max_input_lead = 255;

/// Packets move to the TCP stream when UDP has been silent for this long.
inline constexpr Time udp_timeout = 500ms;
inline constexpr Time heartbeat_period = 2s;
/// A stream that is silent for this long is taken for dead.
inline constexpr Time stream_timeout = 7s;

inline double to_seconds(Time time) { return std::chrono::duration<double>(time).count(); }
inline Time from_seconds(double seconds) {
  return std::chrono::round<Time>(std::chrono::duration<double>(seconds));
}

}  // namespace tilewire::net
