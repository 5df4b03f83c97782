// The real client, with a WebRTC data channel in place of plain UDP, as a browser has it. It plays on a
// server on loopback, through real sockets.
#pragma once

#include "support/process.hpp"
#include "support/webrtc_client.hpp"
#include "tilewire/client.hpp"
#include "tilewire/v1/session.pb.h"
#include "transport/packet_transport.hpp"

namespace tilewire::test {

/// What a test can see and change of a client's data channel.
class DataChannelLink {
 public:
  explicit DataChannelLink(int port);
  ~DataChannelLink();
  DataChannelLink(const DataChannelLink&) = delete;
  DataChannelLink& operator=(const DataChannelLink&) = delete;

  /// Replaces the peer connection with a new one, from a new address.
  void reconnect();
  /// Keeps the peer connection, and goes on from a new address.
  void change_address();
  void send_datagram(std::string_view bytes) const;
  /// Reads the socket, and sends a STUN request if one is due.
  void poll(net::Time now);

  /// Every offer that the server has sent.
  std::vector<v1::DataChannelOffer> offers;
  std::optional<WebRtcClient> peer;
  bool blocked = false;
  /// While this is set, the next poll closes the stream, so that the client resumes.
  bool break_stream = false;
  std::size_t longest_datagram = 0;
  std::size_t longest_message = 0;

 private:
  int port_;
  int socket_;
  int connections_ = 0;
  net::Time next_check_{};
};

/// `link` must outlive the client. The stream is that of `stream`, or by default TLS.
Client connect_with_data_channel(const ClientOptions& options, DataChannelLink& link,
                                 std::unique_ptr<sdk::PacketTransport> stream = nullptr);

}  // namespace tilewire::test
