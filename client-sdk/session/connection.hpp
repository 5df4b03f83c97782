// The client's end of a session: the join, the two paths that packets take, and getting back after a break.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "net/channel/channel.hpp"
#include "session/world_cache.hpp"
#include "transport/packet_transport.hpp"

namespace tilewire::v1 {
class Baseline;
class Frame;
class Snapshot;
}  // namespace tilewire::v1

namespace tilewire::sdk {

class Connection {
 public:
  /// Each may throw an `Error`, which ends the session as a protocol error.
  struct Listener {
    std::function<void(const std::string& packed)> world{};
    /// `whole` is false if events before the baseline's have been lost.
    std::function<void(const v1::Baseline& baseline, bool whole)> baseline{};
    std::function<void(const v1::Snapshot& snapshot)> snapshot{};
    /// The channel's receiver may have events.
    std::function<void()> events{};
  };

  Connection(ClientOptions options, std::unique_ptr<PacketTransport> transport, Listener listener);
  ~Connection();

  net::Time now() const { return transport_->now(); }
  /// Takes in all that has arrived, and minds the time limits.
  void receive(net::Time now);
  /// Adds the messages that are due, and sends it by whichever path works.
  void send(v1::Packet& packet, std::size_t room, net::Time now);
  void end(std::string reason, std::string text);
  void leave() { end("left", "the client has left"); }

  const ClientOptions& options() const { return options_; }
  ClientState state() const;
  const std::optional<Ending>& ending() const { return ending_; }
  net::Channel& channel() { return channel_; }
  net::Time round_trip() const { return channel_.round_trip().value_or(join_round_trip_); }
  /// The transport, the round trip, the loss and the bytes.
  LinkStats stats() const;

 private:
  enum class Stream : std::uint8_t { down, dialing, greeting, ready };

  void take(TransportEvent& arrival, net::Time now);
  void say_hello(bool verified, net::Time now);
  void take_frame(v1::Frame& frame, net::Time now);
  void take_baseline(const v1::Baseline& baseline, net::Time now);
  void take_packet(std::string_view bytes, bool by_udp, net::Time now);
  void lose_stream(const TransportEvent& failure, net::Time now);
  void mind_time(net::Time now);
  void open_stream(net::Time now);
  void transmit(v1::Packet& packet, bool by_udp, net::Time now);
  bool joined() const { return connection_ != net::ConnectionId::none; }

  ClientOptions options_;
  std::unique_ptr<PacketTransport> transport_;
  Listener listener_;
  WorldCache cache_;
  net::Channel channel_;
  std::optional<Ending> ending_;

  net::ConnectionId connection_{};
  std::string resume_secret_;
  bool has_world_ = false;
  std::uint32_t epoch_ = 0;
  std::int64_t newest_snapshot_ = 0;
  net::Time grace_{};
  net::Time join_round_trip_{};

  Stream stream_ = Stream::down;
  /// When the stream came into its state, or last brought a frame.
  net::Time stream_moved_{};
  net::Time last_heartbeat_{};
  net::Time last_heard_{};
  net::Time polled_{};
  bool refused_ = false;

  /// Until when UDP counts as working.
  net::Time udp_good_until_ = net::Time::min();
  net::Time next_probe_ = net::Time::min();
  std::uint64_t response_ = 0;
  net::Time respond_until_ = net::Time::min();
  std::uint64_t bytes_in_ = 0;
  std::uint64_t bytes_out_ = 0;
};

}  // namespace tilewire::sdk
