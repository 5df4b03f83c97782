// The interface between a session and the network: a clock, a reliable stream of frames, and datagrams. The
// socket transport, the browser transport, the link conditioner and the test rig each implement it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "net/protocol.hpp"
#include "tilewire/client.hpp"

namespace tilewire::v1 {
class DataChannelOffer;
}

namespace tilewire::sdk {

struct TransportEvent {
  enum class Type : std::uint8_t {
    opened,             ///< The stream is open, and the server is verified or on loopback.
    opened_unverified,  ///< The stream is open, but the server's identity is not verified.
    frame,
    datagram,
    closed,          ///< The stream broke, or could not be opened.
    refused,         ///< Nothing listens at the server's address.
    untrusted,       ///< The server's certificate does not match the pin or the CA.
    protocol_error,  ///< The other end does not follow the protocol.
  };

  Type type{};
  /// The bytes of a frame or a datagram, or the description of a failure.
  std::string content{};
};

class PacketTransport {
 public:
  virtual ~PacketTransport() = default;

  virtual net::Time now() const = 0;
  /// Closes the current stream, if any, and starts to open a new one. `receive` reports the result.
  virtual void open_stream() = 0;
  /// A replaceable frame that is still queued may be dropped when the next replaceable frame is sent.
  virtual void send_frame(std::string frame, bool replaceable) = 0;
  virtual void send_datagram(std::string_view bytes) = 0;
  /// Returns the next event, or nothing if there is none now. It never blocks.
  virtual std::optional<TransportEvent> receive() = 0;
  /// Sends a last frame if that is possible without blocking, and then closes the stream and the datagram
  /// socket.
  virtual void close(std::string last_frame) = 0;

  /// Whether datagrams can travel only on a WebRTC data channel. The session then asks the server for one.
  virtual bool needs_data_channel() const { return false; }
  /// Called with the server's answer to that. Throws an `Error` if the offer is malformed.
  virtual void use_data_channel(const v1::DataChannelOffer& /*offer*/) {}
};

/// Creates the platform's transport. `tilewire_session` only declares this function, and a program gets the
/// definition from the transport that it links. Native programs use socket_transport.cpp, and WebAssembly
/// js/wasm/bridge.cpp. Throws an `Error` for an invalid address, pin or CA file.
std::unique_ptr<PacketTransport> make_transport(const ClientOptions& options);
/// Wraps a transport in the link conditioner, unless `conditions` asks for no delay, jitter or loss. Throws
/// an `Error` if a condition is out of range.
std::unique_ptr<PacketTransport> with_link_conditions(std::unique_ptr<PacketTransport> transport,
                                                      const LinkConditions& conditions);

}  // namespace tilewire::sdk
