// Does what a browser's `RTCPeerConnection` does to open a data channel, with no socket or clock. It sends
// nothing again by itself, so that a test decides what is lost and what is repeated.
#pragma once

#include <deque>
#include <optional>

#include "host/webrtc/reassembler.hpp"
#include "host/webrtc/sctp_packet.hpp"

namespace tilewire::test {

namespace webrtc = host::webrtc;

/// `attributes` go in before MESSAGE-INTEGRITY.
std::string binding_request(const std::string& username, const std::string& password,
                            const std::string& attributes = "");
std::string sctp_packet(std::uint32_t tag, webrtc::ChunkType type, std::uint8_t flags = 0,
                        std::initializer_list<std::uint32_t> fields = {}, std::string_view bytes = {});
std::string init_packet(std::uint32_t own_tag, std::uint32_t first_tsn);

class WebRtcClient {
 public:
  WebRtcClient(const std::string& server_ufrag, std::string password, const std::string& own_ufrag,
               webrtc::Sink send_datagram);

  /// Sends a STUN request. The first response starts the handshakes.
  void check() const;
  void receive(std::string_view datagram);
  /// Sends a message in fragments of at most this size.
  void send(std::string_view message, std::size_t fragment_bytes = 1100);
  /// Sends any bytes in a DTLS record.
  void send_record(std::string_view content);
  /// Sends the DTLS alert that closes the connection.
  void close();

  bool is_open() const { return opened_ && !aborted && !closed; }
  std::uint32_t server_tag() const { return server_tag_; }

  std::deque<std::string> messages;
  int stun_responses = 0;
  int sacks = 0;
  bool aborted = false;
  /// The server has closed the DTLS connection.
  bool closed = false;

 private:
  void start_dtls();
  /// Sends what OpenSSL has written, as one datagram.
  void flush();
  void on_record(std::string_view content);
  void on_init_ack(std::string_view value);

  std::string username_;
  std::string password_;
  webrtc::Sink send_datagram_;
  /// OpenSSL protects this end's records, so the server's own code for that is tested against it.
  std::unique_ptr<ssl_st, void (*)(ssl_st*)> dtls_;
  webrtc::Reassembler reassembler_;
  bool opened_ = false;
  std::uint32_t server_tag_ = 0;
  /// It wraps around early in every test.
  std::uint32_t next_tsn_ = UINT32_MAX - 5;
  std::uint32_t highest_received_ = 0;
};

}  // namespace tilewire::test
