// A connection to the game's port, as one stage of the gateway hands it to the next.
#pragma once

#include <memory>

#include "host/http/stream.hpp"
#include "host/io/ip_address.hpp"
#include "net/protocol.hpp"

namespace tilewire::host {

struct Accepted {
  /// It is plain TCP, or TLS that has finished its handshake. No read or write is in progress.
  std::unique_ptr<http::Stream> stream{};
  /// The bytes that an earlier stage has read and not used.
  std::string unread{};
  IpAddress peer{};
  IpAddress local{};
  /// See `TrustedProxies::limit_key`.
  std::string limit_key{};
  /// The client's time to send its `Hello` counts from here.
  net::Time since{};
};

}  // namespace tilewire::host
