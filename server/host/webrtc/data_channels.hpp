// The WebRTC data channels of one worker's sessions. It answers STUN, unwraps the packets that arrive, and
// wraps those that are sent. Like a shard, it has no sockets and no clock.
#pragma once

#include <list>
#include <memory>
#include <span>

#include "host/webrtc/association.hpp"
#include "host/webrtc/stun.hpp"

namespace tilewire::host::webrtc {

class DataChannels {
 public:
  // These four limits are for one session.
  static constexpr double handshakes_per_second = 2;
  static constexpr double stun_requests_per_second = 100;
  static constexpr std::size_t max_waiting_handshake_datagrams = 8;
  static constexpr std::size_t max_remembered_ufrags = 8;
  /// A step of a handshake handles one datagram, and takes about this long.
  static constexpr net::Time handshake_step_time = std::chrono::microseconds(500);
  static constexpr int max_handshake_steps = 4;

  DataChannels(std::size_t worker, AssociationContext context);
  DataChannels(const DataChannels&) = delete;
  DataChannels& operator=(const DataChannels&) = delete;

  bool empty() const { return sessions_.empty(); }
  /// Lets a session open a data channel. Calling it again changes nothing.
  void allow(net::ConnectionId connection, const std::string& password);
  /// Closes the session's data channel, if it has one, and forgets its password.
  void remove(net::ConnectionId connection);

  /// Handles the STUN and DTLS datagrams of a batch, or forwards them to their worker. Returns the packets
  /// that they held, and all the datagrams that are for no data channel. The result is valid until the next
  /// call of this function or of `unwrap_forwarded`.
  std::span<const match::Datagram> unwrap(std::span<const match::Datagram> batch, net::Time now);
  /// The same for the datagrams that other workers have forwarded.
  std::span<const match::Datagram> unwrap_forwarded(net::Time now);
  /// Sends a packet on the data channel of the session that its header names.
  void send(const match::Endpoint& to, std::string_view packet);
  /// Runs the timers, and up to this many steps of the waiting handshakes.
  void poll(net::Time now, int handshake_steps = max_handshake_steps);

 private:
  struct WaitingDatagram {
    std::string bytes{};
    match::Endpoint from{};
  };

  struct Session {
    std::string password{};
    /// Null before the first STUN request, and after the association has ended.
    std::unique_ptr<Association> association{};
    /// Each peer connection has its own. The last belongs to the newest association. The earlier ones are
    /// kept so that a late request cannot bring an old connection back.
    std::vector<std::string> client_ufrags{};
    std::vector<WaitingDatagram> waiting{};
    /// Its place in `handshaking_`, while it has waiting datagrams.
    std::list<net::ConnectionId>::iterator turn{};
    net::RateLimit handshakes{handshakes_per_second, {}};
    net::RateLimit stun_requests{stun_requests_per_second, {}};
  };

  /// Returns false if the datagram is for no data channel.
  bool receive(const match::Datagram& datagram, net::Time now);
  /// Returns the reason if the request is not answered.
  std::optional<match::Drop> on_stun(net::ConnectionId connection, Session& session,
                                     const BindingRequest& request, const match::Endpoint& from,
                                     net::Time now);
  void on_dtls(net::ConnectionId connection, Session& session, const match::Datagram& datagram,
               net::Time now);
  void continue_handshakes(net::Time now, int steps);
  void end_association(Session& session);

  std::size_t worker_;
  AssociationContext context_;
  std::unordered_map<net::ConnectionId, Session> sessions_;
  /// The sessions that have waiting datagrams. They take turns.
  std::list<net::ConnectionId> handshaking_;
  net::Time next_timer_check_{};
  // Reused, so that a steady tick allocates nothing.
  std::vector<match::Datagram> unwrapped_;
  DatagramBuffer forwarded_;
  std::vector<match::Datagram> forwarded_batch_;
  std::string stun_response_;
};

}  // namespace tilewire::host::webrtc
