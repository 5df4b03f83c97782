// What the game's TCP port counts for the metrics. Only the I/O thread reads or writes it.
#pragma once

#include <cstdint>
#include <map>

namespace tilewire::host {

struct GatewayCounts {
  std::uint64_t stale_snapshots = 0;
  std::uint64_t accept_failures = 0;
  std::uint64_t failed_handshakes = 0;
  std::uint64_t blocked_streams = 0;
  std::uint64_t bad_websocket_frames = 0;
  std::uint64_t http_timeouts = 0;
  std::uint64_t http_evictions = 0;
  std::uint64_t http_failures = 0;
  /// By status code. Each code that the port can answer with is listed from the start.
  std::map<int, std::uint64_t> http_responses{{101, 0}, {200, 0}, {206, 0}, {301, 0}, {304, 0}, {400, 0},
                                              {404, 0}, {405, 0}, {411, 0}, {412, 0}, {413, 0}, {414, 0},
                                              {416, 0}, {426, 0}, {429, 0}, {431, 0}, {500, 0}, {503, 0}};

  // These are gauges.
  std::uint64_t new_connections = 0;
  std::uint64_t http_connections = 0;
  std::uint64_t websockets = 0;
};

}  // namespace tilewire::host
