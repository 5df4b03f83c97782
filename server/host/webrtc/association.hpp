// The server's end of one `RTCPeerConnection`: the addresses that ICE has admitted, and SCTP inside DTLS.
#pragma once

#include "host/webrtc/router.hpp"
#include "host/webrtc/sctp.hpp"
#include "match/session/counters.hpp"
#include "net/channel/rate_limit.hpp"

namespace tilewire::host::webrtc {

/// What all the associations of one worker share.
struct AssociationContext {
  const DtlsContext* dtls = nullptr;
  Router* router = nullptr;
  match::Counters* counters = nullptr;
  std::function<void(const match::Endpoint& to, std::string_view bytes)> send_datagram{};
  /// The most packets that a session may send in a second.
  double packets_per_second = match::Limits{}.packets_per_second;
  /// The messages that have arrived. Each is one of a session's packets.
  DatagramBuffer packets{};
};

class Association {
 public:
  /// A browser checks every pair of its own addresses and the server's, and may switch between them.
  static constexpr std::size_t max_addresses = 16;
  /// An address is forgotten when nothing authentic has come from it for this long (RFC 7675).
  static constexpr net::Time consent_timeout = std::chrono::seconds(30);
  /// For the handshakes of DTLS and SCTP together.
  static constexpr net::Time handshake_timeout = std::chrono::seconds(30);
  /// Records and messages together may come this many times as often as a session's packets. A packet is a
  /// message in a record, and SCTP adds records of its own. An association that sends more is closed.
  static constexpr double arrivals_per_packet = 4;

  Association(AssociationContext& context, net::ConnectionId session, net::Time now);
  ~Association();
  Association(const Association&) = delete;
  Association& operator=(const Association&) = delete;

  /// Whether `receive` may have to run the DTLS handshake's costly steps.
  bool is_handshaking() const { return dtls_.state() == Dtls::State::handshaking; }
  bool has_ended() const { return dtls_.state() == Dtls::State::closed || sctp_.has_ended(); }

  /// Call it for each authentic STUN request. Returns false if another session has the address.
  bool admit(const match::Endpoint& address, net::Time now);
  /// Takes a DTLS datagram from an admitted address.
  void receive(const match::Datagram& datagram, net::Time now);
  /// Returns false if the channel is not open, or the address is not admitted.
  bool send(const match::Endpoint& to, std::string_view packet);
  /// Sends a delayed SACK, and enforces the timeouts.
  void poll(net::Time now);
  /// Ends the association, and tells the browser.
  void close();

 private:
  struct Address {
    match::Endpoint endpoint{};
    net::Time last_heard{};
  };

  Address* find(const match::Endpoint& endpoint);
  /// Counts a record or a message. Returns false if it is over the limit.
  bool take_arrival();
  void on_record(std::string_view content);
  void on_message(std::string_view message);

  AssociationContext* context_;
  net::ConnectionId session_;
  std::vector<Address> addresses_;
  /// Where the last authentic record came from.
  match::Endpoint last_authentic_address_{};
  /// The address and the time of the call that is running, for the callbacks of the two layers.
  match::Endpoint reply_to_{};
  net::Time now_{};
  /// Set until the channel opens.
  std::optional<net::Time> handshake_deadline_;
  net::RateLimit arrivals_;
  bool is_flooding_ = false;
  Dtls dtls_;
  Sctp sctp_;
};

}  // namespace tilewire::host::webrtc
