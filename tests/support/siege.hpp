// The unwanted traffic that a public port gets, sent to a server that the test has started on loopback.
#pragma once

#include "support/process.hpp"

namespace tilewire::test {

struct SiegeReport {
  std::int64_t datagrams = 0;
  std::int64_t answers = 0;
  std::int64_t connections = 0;
  /// The longest that the server let a stalling connection stay, and what that one did.
  Seconds longest_stall{};
  std::string longest_staller{};
  /// Newcomers who loaded the page and joined by WebSocket meanwhile, and those who could not.
  std::int64_t visits = 0;
  std::int64_t failed_visits = 0;
  /// Whether the two clients whose datagrams were copied kept playing, on UDP and on their first data
  /// channel.
  bool victims_played_on = false;
};

/// Writes the files that the siege downloads, and returns the flags that make a server serve them.
Words flags_for_siege(const Scratch& site);

/// Sends 20,000 datagrams a second of junk, replays, STUN and DTLS. It holds 1,500 connections that are idle,
/// slow or half open, and has a client that never reads.
SiegeReport besiege(const Serving& server, Seconds time);

}  // namespace tilewire::test
