// The links at which people can open the game's page, and how the server announces them.
#pragma once

#include <string>
#include <vector>

#include "host/telemetry/log.hpp"
#include "net/address.hpp"

namespace tilewire::host::web {

struct Link {
  /// From where it can be opened.
  enum class Reach : std::uint8_t { machine, network, internet };

  Reach reach = Reach::machine;
  std::string url{};
};

struct LinkSources {
  /// The server's numeric address.
  net::HostPort listening{};
  /// The numeric addresses of this machine's network interfaces.
  std::vector<std::string> machine_hosts{};
  /// Each is HOST or HOST:PORT.
  std::vector<std::string> public_addresses{};
  bool https = false;
};

/// Returns at least one link. Those that reach farther come later.
std::vector<Link> links_to(const LinkSources& sources);
/// The one to send to a friend: the first of those that reach farthest.
const Link& best_link(const std::vector<Link>& links);
/// Logs the links. On a terminal, it adds a QR code of the best one, unless only this machine can open that.
void announce(const std::vector<Link>& links, const Log& log);

}  // namespace tilewire::host::web
