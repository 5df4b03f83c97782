// Writes the server's side of a WebRTC negotiation (SDP). The page does that itself, so that opening a data
// channel needs no exchange with the server beyond its offer.
#pragma once

#include <string>

#include "net/address.hpp"

namespace tilewire::v1 {
class DataChannelOffer;
}

namespace tilewire::sdk {

inline constexpr int max_offered_addresses = 64;

/// Returns the answer to a browser's offer of one data channel. `dialled` is where the WebSocket went. Throws
/// an `Error` if the offer is malformed.
std::string describe_server(const v1::DataChannelOffer& offer, const net::HostPort& dialled);

}  // namespace tilewire::sdk
