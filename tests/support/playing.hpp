// Helpers for clients that run in the test's process, on real sockets.
#pragma once

#include "support/process.hpp"
#include "tilewire/client.hpp"

namespace tilewire::test {

inline bool plays_until(Client& client, const std::function<bool()>& done) {
  return eventually([&] {
           client.update();
           return done() || !client.active();
         }) &&
         done();
}

inline bool reaches_udp(Client& client) {
  return plays_until(
      client, [&] { return client.stats().transport == Transport::udp && client.stats().snapshots > 30; });
}

/// Plays on until the session ends, and returns the reason.
inline std::string end_of(Client& client) {
  plays_until(client, [] { return false; });
  return client.ending().value_or(Ending{"none"}).reason;
}

inline Client joined(const ClientOptions& options) {
  Client client = Client::connect(options);
  plays_until(client, [&] { return client.ready(); });
  return client;
}

/// Tries to join, and returns "joined" or the reason for the refusal.
inline std::string fate_of(const ClientOptions& options) {
  return joined(options).ending().value_or(Ending{"joined"}).reason;
}

}  // namespace tilewire::test
