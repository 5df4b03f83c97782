// The transport of a web page: a WebSocket for the stream, and a WebRTC data channel for datagrams. It
// decides what to open and when, but has no socket or clock. The page carries out its commands.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "net/address.hpp"
#include "transport/packet_transport.hpp"

namespace tilewire::sdk {

/// client-sdk/js/src/link.ts has the same two enums.
struct BrowserCommand {
  enum class Type : std::uint8_t {
    open_socket,  ///< Replace the WebSocket with a new one. The content is its URL.
    send_frame,
    send_replaceable_frame,  ///< Send it, unless the WebSocket is congested.
    open_channel,            ///< Replace the data channel with a new one. The content is the server's SDP.
    send_datagram,
    close,
  };

  Type type{};
  std::string content{};
};

enum class BrowserEvent : std::uint8_t { socket_opened, socket_closed, frame, text, datagram };

class BrowserTransport : public PacketTransport {
 public:
  /// The URL is "ws://HOST:PORT/PATH" or "wss://HOST:PORT/PATH". Throws an `Error` for any other form.
  BrowserTransport(std::string url, std::function<void(BrowserCommand)> carry_out);

  /// The page calls it with what has happened on the current WebSocket and data channel.
  void deliver(BrowserEvent event, std::string_view content);

  void open_stream() override;
  void send_frame(std::string frame, bool replaceable) override;
  void send_datagram(std::string_view bytes) override;
  std::optional<TransportEvent> receive() override;
  void close(std::string last_frame) override;
  bool needs_data_channel() const override { return true; }
  void use_data_channel(const v1::DataChannelOffer& offer) override;

 private:
  void queue(TransportEvent::Type type, std::string_view content);
  /// Reports the first mistake of the server, which ends the session.
  void fail(std::string_view reason);
  void open_channel();

  std::string url_;
  net::HostPort server_;
  std::function<void(BrowserCommand)> carry_out_;
  bool socket_open_ = false;
  bool has_failed_ = false;
  std::deque<TransportEvent> events_;
  std::size_t queued_bytes_ = 0;

  /// Empty until the server has made its offer.
  std::string answer_;
  net::Time channel_timeout_{};
  /// When a new data channel is tried, unless a datagram arrives first.
  net::Time reopen_at_{};
};

}  // namespace tilewire::sdk
