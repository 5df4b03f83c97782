// The web client's own transport, with a real WebSocket on loopback in place of a page.
#pragma once

#include "transport/packet_transport.hpp"

namespace tilewire::test {

/// It opens no data channel. `connect_with_data_channel` adds one.
std::unique_ptr<sdk::PacketTransport> page_transport(int port);
/// The real client, with its packets on the WebSocket too.
Client connect_by_websocket(const ClientOptions& options, int port);

}  // namespace tilewire::test
