// A session's way to its server: a clock, a stream of frames, and datagrams. Sockets give one, the link
// conditioner wraps one, and the test rig makes its own.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "net/protocol.hpp"
#include "tilewire/client.hpp"

namespace tilewire::sdk {

struct TransportEvent {
  enum class Type : std::uint8_t {
    opened,             ///< The stream, to a server that is verified or on loopback.
    opened_unverified,  ///< The stream, to one that could be anybody.
    frame,
    datagram,
    closed,          ///< The stream broke, or could not be opened.
    refused,         ///< Nothing listens at the server's address.
    untrusted,       ///< The server's certificate is not the one asked for.
    protocol_error,  ///< What answers does not speak the protocol.
  };

  Type type{};
  /// The bytes, or for a failure the cause.
  std::string content{};
};

class PacketTransport {
 public:
  virtual ~PacketTransport() = default;

  virtual net::Time now() const = 0;
  /// Opens a stream, in place of any that there is.
  virtual void open_stream() = 0;
  virtual void send_frame(std::string frame, bool replaceable) = 0;
  virtual void send_datagram(std::string_view bytes) = 0;
  virtual std::optional<TransportEvent> receive() = 0;
  /// Sends a last frame if it can without waiting, and closes everything.
  virtual void close(std::string last_frame) = 0;
};

/// Creates the platform's transport. `tilewire_session` only declares this function, and a program gets the
/// definition from the transport that it links. Native programs use socket_transport.cpp. Throws an `Error`
/// for an invalid address, pin or CA file.
std::unique_ptr<PacketTransport> make_transport(const ClientOptions& options);
/// Wraps a transport in the link conditioner, unless `conditions` asks for no delay, jitter or loss. Throws
/// an `Error` if a condition is out of range.
std::unique_ptr<PacketTransport> with_link_conditions(std::unique_ptr<PacketTransport> transport,
                                                      const LinkConditions& conditions);

}  // namespace tilewire::sdk
