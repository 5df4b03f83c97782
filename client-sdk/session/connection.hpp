// The client's end of a connection. It joins a match, chooses between UDP and the TCP stream for packets, and
// reconnects after a failure.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "net/channel/channel.hpp"
#include "session/kept_worlds.hpp"
#include "session/world_cache.hpp"
#include "transport/packet_transport.hpp"

namespace tilewire::v1 {
class Baseline;
class Frame;
class Snapshot;
class World;
class WorldOffer;
class WorldPart;
}  // namespace tilewire::v1

namespace tilewire::sdk {

class Connection {
 public:
  /// Callbacks for received data. Any of them may throw an `Error`, which ends the session as a protocol
  /// error.
  struct Listener {
    std::function<void(sim::WorldDef def)> world{};
    /// `events_complete` is false if the server has dropped events that this client never received.
    std::function<void(const v1::Baseline& baseline, bool events_complete)> baseline{};
    std::function<void(const v1::Snapshot& snapshot)> snapshot{};
    /// It may come before or after the first packet of its snapshot.
    std::function<void(const v1::Snapshot& changes)> continuation{};
    /// Called when the channel's reliable receiver may have new events.
    std::function<void()> events{};
  };

  Connection(ClientOptions options, std::unique_ptr<PacketTransport> transport, Listener listener);
  ~Connection();

  net::Time now() const { return transport_->now(); }
  /// Handles everything that has arrived, and then checks the timeouts.
  void receive(net::Time now);
  /// Adds up to `budget` bytes of reliable messages to the packet, and sends it by UDP or on the stream,
  /// whichever works.
  void send(v1::Packet& packet, std::size_t budget, net::Time now);
  void end(std::string reason, std::string text);
  void leave() { end("left", "the client has left"); }

  const ClientOptions& options() const { return options_; }
  ClientState state() const;
  const std::optional<Ending>& ending() const { return ending_; }
  double load_progress() const { return load_progress_; }
  /// Whether another world is arriving, or has arrived and waits for its baseline.
  bool changes_world() const { return changes_world_; }
  const std::string& game_error() const { return game_error_; }
  bool paused() const { return paused_; }
  net::Channel& channel() { return channel_; }
  net::Time round_trip() const { return channel_.round_trip().value_or(join_round_trip_); }
  /// Fills in only the transport, the round trip, the loss and the byte counts.
  LinkStats stats() const;

 private:
  enum class StreamState : std::uint8_t { closed, connecting, hello_sent, ready };

  void handle_event(TransportEvent& event, net::Time now);
  void send_hello(bool verified, net::Time now);
  void handle_frame(const v1::Frame& frame, net::Time now);
  void expect_world(net::Time now);
  void handle_world_frame(const v1::Frame& frame);
  void handle_world_part(const v1::WorldPart& part);
  void handle_world_offer(const v1::WorldOffer& offer);
  void handle_world(const v1::World& world);
  void finish_loading(sim::WorldDef def);
  void handle_baseline(const v1::Baseline& baseline, net::Time now);
  void handle_packet(std::string_view bytes, bool by_udp, net::Time now);
  void handle_stream_failure(const TransportEvent& failure, net::Time now);
  void check_timeouts(net::Time now);
  void open_stream(net::Time now);
  void transmit(v1::Packet& packet, bool by_udp, net::Time now);
  bool joined() const { return connection_ != net::ConnectionId::none; }
  bool wants_data_channel() const {
    return options_.transport != Transport::tcp && transport_->needs_data_channel();
  }

  ClientOptions options_;
  std::unique_ptr<PacketTransport> transport_;
  Listener listener_;
  WorldCache cache_;
  KeptWorlds kept_worlds_;
  net::Channel channel_;
  std::optional<Ending> ending_;

  net::ConnectionId connection_{};
  std::string resume_secret_;
  /// The parts of the packed world that have arrived so far.
  std::string world_parts_;
  double load_progress_ = 0;
  bool has_world_ = false;
  bool changes_world_ = false;
  std::string game_error_;
  bool paused_ = false;
  std::uint32_t epoch_ = 0;
  /// The ticks of the newest snapshot whose first packet has arrived, and of the newest with any packet.
  std::int64_t newest_snapshot_ = 0;
  std::int64_t newest_changes_ = 0;
  net::Time grace_period_{};
  net::Time join_round_trip_{};

  StreamState stream_state_ = StreamState::closed;
  /// When the stream last changed its state or delivered a frame.
  net::Time last_stream_activity_{};
  net::Time last_heartbeat_{};
  net::Time last_received_{};
  net::Time last_poll_{};
  /// True if the last attempt to connect was refused, or reached a different server.
  bool refused_ = false;

  /// UDP counts as working until this time.
  net::Time udp_good_until_ = net::Time::min();
  net::Time next_probe_ = net::Time::min();
  std::uint64_t challenge_response_ = 0;
  net::Time respond_until_ = net::Time::min();
  std::uint64_t bytes_in_ = 0;
  std::uint64_t bytes_out_ = 0;
};

}  // namespace tilewire::sdk
