// The server's counters in Prometheus's text format.
#pragma once

#include <string>
#include <vector>

#include "host/io/gateway_counts.hpp"
#include "lobby/lobby.hpp"
#include "match/session/counters.hpp"
#include "store/store.hpp"

namespace tilewire::host {

struct MetricSources {
  const lobby::Lobby* lobby = nullptr;
  std::vector<const match::Counters*> workers{};
  GatewayCounts gateway{};
  std::uint64_t packets_not_queued = 0;
  std::uint64_t log_lines_dropped = 0;
  std::uint64_t results_dropped = 0;
  std::uint64_t recordings_failed = 0;
  std::uint64_t admin_evictions = 0;
  store::Store::Counts store{};
};

/// Call it on the I/O thread, which owns the lobby.
std::string render_metrics(const MetricSources& sources);

}  // namespace tilewire::host
