// The native transport: TLS over TCP for the stream, and a UDP socket for datagrams. Both are polled on the
// caller's thread.
#pragma once

#include "transport/name_lookup.hpp"
#include "transport/packet_transport.hpp"

namespace tilewire::sdk {

/// `make_transport` calls this with the system's resolver.
std::unique_ptr<PacketTransport> make_socket_transport(const ClientOptions& options, Resolver resolver);

}  // namespace tilewire::sdk
