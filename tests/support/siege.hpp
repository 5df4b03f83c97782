// The unwanted traffic that a public port gets, sent to a server that the test has started on loopback: junk
// and replayed datagrams, idle connections, and a client that never reads.
#pragma once

#include "support/process.hpp"

namespace tilewire::test {

struct SiegeReport {
  std::int64_t datagrams = 0;
  std::int64_t answers = 0;
  std::int64_t connections = 0;
  /// Whether the client whose datagrams were replayed kept playing until the end.
  bool victim_played_on = false;
};

/// Sends the traffic for this long, at 20,000 datagrams a second and 1,000 connections at a time.
SiegeReport besiege(const Serving& server, Seconds time);

}  // namespace tilewire::test
