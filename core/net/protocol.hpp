// The constants that both ends of the protocol rely on.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace tilewire::net {

/// A point in time on the caller's clock, or a duration. The core never reads a clock itself.
using Time = std::chrono::nanoseconds;
using namespace std::chrono_literals;

/// Names a session. The server chooses it so that its first byte says which worker owns the session.
enum class ConnectionId : std::uint32_t { none };
using PacketNumber = std::uint64_t;
/// Used in place of a packet number for data that was sent on the TCP stream, where it cannot be lost.
inline constexpr PacketNumber sent_on_stream = ~PacketNumber{0} - 1;

inline constexpr std::uint32_t protocol_version = 1;
/// The version of the API that controllers and vetoes in Lua have.
inline constexpr std::uint32_t script_version = 1;
/// The version of the shared step. Version 1 has added surfaces, joints, parts and the newer keys of weapons.
inline constexpr std::uint32_t simulation_version = 1;

/// How a session's snapshots are encoded. A client of release 0.1 knows only the basic format. The dense one
/// adds compact rows, long-lived keyframes, and further packets for what does not fit into the first.
enum class SnapshotFormat : std::uint8_t { basic, dense };

/// A packet of this size fits the MTU of ordinary Internet paths, including those through tunnels.
inline constexpr std::size_t max_packet_bytes = 1200;
inline constexpr std::size_t max_client_frame_bytes = 8192;
inline constexpr std::size_t max_server_frame_bytes = std::size_t{128} << 20;
inline constexpr std::size_t max_cached_worlds = 16;
/// The largest number of inputs in one packet.
inline constexpr std::size_t max_inputs = 64;
/// How many ticks an input may be ahead of the server.
inline constexpr std::int64_t max_input_lead = 255;

/// Packets fall back to the TCP stream when nothing has arrived by UDP for this long.
inline constexpr Time udp_timeout = 500ms;
/// How often the server sends a heartbeat.
inline constexpr Time heartbeat_period = 2s;
/// A stream counts as broken when nothing has arrived on it for this long.
inline constexpr Time stream_timeout = 7s;

inline double to_seconds(Time time) { return std::chrono::duration<double>(time).count(); }
inline Time from_seconds(double seconds) {
  return std::chrono::round<Time>(std::chrono::duration<double>(seconds));
}

}  // namespace tilewire::net
