// The server's end of a DTLS 1.2 connection (RFC 6347), with no socket and no timer. OpenSSL runs the
// handshake, and `DtlsRecords` takes over with its keys.
//
// A server needs no retransmission timer. Until the handshake is over the client is always waiting for an
// answer, and repeats its own flight when none comes. The server then repeats its flight too.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "host/webrtc/bytes.hpp"
#include "host/webrtc/dtls_records.hpp"
#include "net/protocol.hpp"

struct bio_st;
struct ssl_ctx_st;
struct ssl_st;

namespace tilewire::host::webrtc {

/// The settings and the certificate that all connections share. Any thread may use it.
class DtlsContext {
 public:
  /// Makes a new self-signed certificate.
  DtlsContext();

  /// The SHA-256 of the certificate, as 32 bytes.
  const std::string& fingerprint() const { return fingerprint_; }
  ssl_ctx_st* handle() const { return context_.get(); }

 private:
  std::unique_ptr<ssl_ctx_st, void (*)(ssl_ctx_st*)> context_;
  std::string fingerprint_;
};

class Dtls {
 public:
  enum class State : std::uint8_t { handshaking, open, closed };

  /// How often each of the server's two flights is sent again. What asks for that is not authenticated.
  static constexpr int max_repeated_flights = 8;
  /// A handshake fails if it needs more datagrams than this. A browser needs only a few. OpenSSL keeps a
  /// buffer of 16 KiB for each record that comes too early, and its own limit is 100 of them.
  static constexpr int max_handshake_datagrams = 32;
  static constexpr std::size_t max_content_bytes = net::max_packet_bytes - dtls_overhead_bytes;

  /// `on_record` gets the content of each authentic record, and may call `send`.
  Dtls(const DtlsContext& context, Sink send_datagram, Sink on_record);
  Dtls(const Dtls&) = delete;
  Dtls& operator=(const Dtls&) = delete;

  State state() const { return state_; }
  /// Returns false if the datagram or a part of it was dropped, or made the handshake fail.
  bool receive(std::string_view datagram, net::Time now);
  /// Sends one record of at most `max_content_bytes` in one datagram, if the connection is open.
  void send(std::string_view content) { send_record(RecordType::data, content); }
  /// Tells the other end, if the connection is open.
  void close();
  void close_silently() { state_ = State::closed; }

 private:
  /// The datagrams of the server's last flight, kept until the client has shown that it has them.
  struct Flight {
    std::vector<std::string> datagrams{};
    int repeats = 0;
    net::Time next_repeat{};
  };

  static bio_st* new_bio(Dtls& owner);
  bool continue_handshake(std::string_view datagram);
  bool repeat_flight(net::Time now);
  bool read_record(std::string_view record);
  void send_record(RecordType type, std::string_view content);

  Sink send_datagram_;
  Sink on_record_;
  State state_ = State::handshaking;
  /// Set when the handshake has succeeded.
  std::optional<DtlsRecords> records_;
  Flight flight_;

  // These are used only during the handshake.
  std::unique_ptr<ssl_st, void (*)(ssl_st*)> ssl_;
  int handshake_datagrams_ = 0;
  std::string_view to_openssl_;
  std::vector<std::string> from_openssl_;
};

}  // namespace tilewire::host::webrtc
