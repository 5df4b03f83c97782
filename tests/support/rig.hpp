// A real lobby, a real shard and real clients in one thread, in virtual time, over simulated links with
// seeded delay and loss.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>

#include "lobby/lobby.hpp"
#include "match/shard/shard.hpp"
#include "net/channel/simulated_link.hpp"
#include "support/match_fixture.hpp"
#include "support/mode_spy.hpp"
#include "tilewire/client.hpp"
#include "transport/packet_transport.hpp"

namespace tilewire::test {

/// A link with this round-trip time, this jitter, and this loss in each direction.
net::LinkQuality link(net::Time round_trip, net::Time jitter = {}, double loss = 0);
/// 150 ms, 20 ms of jitter and 5% loss.
net::LinkQuality bad_link();

/// The simulated network between one client and the server.
struct Line {
  struct InFlight {
    sdk::TransportEvent arrival{};
    match::StreamId stream{};
    match::Endpoint endpoint{};
  };

  Line(std::uint64_t seed, net::LinkQuality quality) : up(2 * seed, quality), down(2 * seed + 1, quality) {}
  void set_quality(net::LinkQuality quality);
  /// From now on, datagrams to the old address are lost, and the stream stops delivering without reporting an
  /// error.
  void change_address();

  net::SimulatedLink<InFlight> up;
  net::SimulatedLink<InFlight> down;
  match::Endpoint endpoint{};
  match::StreamId stream{};
  match::StreamId dead_stream{};
  bool udp_blocked = false;
  /// While this is set nothing is delivered, and a stream that was open stays dead afterwards.
  bool unplugged = false;
  bool verified = true;
  /// These are called with everything that is sent, before the link delays or drops it.
  std::function<void(sdk::TransportEvent&)> tap_down{};
  std::function<void(sdk::TransportEvent&)> tap_up{};
  /// Called with the result each time that the client polls its transport.
  std::function<void(const std::optional<sdk::TransportEvent>&)> tap_in{};
};

/// One client, and the player at its controls.
struct Remote {
  std::shared_ptr<Line> line;
  Client client;
  net::Time frame{};
  net::Time next_frame{};
  bool frozen = false;
  /// Runs after each `update` once the client is ready, to inspect the client and to set its input.
  std::function<void(Client&)> play{};
  /// All the events received, except contact updates.
  std::vector<Event> events{};
  std::vector<float> corrections{};

  template <class Content>
  std::vector<Content> heard() const {
    std::vector<Content> found;
    for (const Event& event : events) {
      if (const auto* content = event.as<Content>()) found.push_back(*content);
    }
    return found;
  }
  std::string reason() const { return client.ending().value_or(Ending{}).reason; }
  /// Plays as `tilewire-bot --brain wander` does.
  void wander(std::uint64_t seed);
};

struct RigOptions {
  std::optional<ModeDef> mode{};
  match::Limits limits{};
  lobby::TokenPolicy tokens{};
  bool records = false;
  net::PacketNumber first_packet = 0;
  std::uint64_t seed = 1;
  bool pauses_on_error = false;
};

class Rig : public lobby::LobbyOutput, public match::ShardOutput {
 public:
  explicit Rig(const GamePtr& game, const RigOptions& options = {});
  ~Rig() override;

  /// Starts a client, and does not wait for it.
  Remote& add(net::LinkQuality quality = {}, ClientOptions options = {}, int frames_per_second = 60);
  /// Starts one, and runs until it has joined or failed.
  Remote& join(net::LinkQuality quality = {}, ClientOptions options = {}, int frames_per_second = 60);
  /// Joins, and then moves the player's body to `at` on the server.
  Remote& join_at(Vec2 at, net::LinkQuality quality = {}, ClientOptions options = {},
                  int frames_per_second = 60);

  void run(Seconds time);
  /// Runs until `done` returns true. Returns false if `limit` passes first.
  bool run_until(const std::function<bool()>& done, Seconds limit);
  /// The server does nothing for this long.
  void stall(net::Time time) { stalled_until_ = now_ + time; }
  /// A stream with no client behind it, from an address or from loopback.
  match::StreamId open_stream(const std::string& address = "");
  /// Both ends of the stream are told that it has broken.
  void break_stream(Remote& remote);

  net::Time now() const { return now_; }
  Match& match(const std::string& name = "match-1");
  /// Prepares a game for this rig's lobby. Without a mode, it calls `hooks`.
  lobby::HostedGamePtr host(const GamePtr& game, const std::optional<ModeDef>& mode = std::nullopt);
  /// Moves all matches to this game, as `dev` does.
  void reload(const GamePtr& game);
  /// A client's own body, as a handle on the server.
  Body body_of(const Remote& remote) {
    return match(remote.client.match()).player(remote.client.own_player_id()).value().body().value();
  }
  match::Shard& shard() { return shard_; }
  lobby::Lobby& lobby() { return lobby_; }

  Hooks hooks;
  /// The game of the matches that clients start.
  lobby::HostedGamePtr default_game;
  /// How long each tick keeps the server busy.
  net::Time tick_cost{};
  /// The number of allocations that the shard has made while ticking and receiving datagrams.
  std::uint64_t server_allocations = 0;
  std::vector<match::RoundResult> results;
  std::vector<std::string> failures;
  std::vector<std::string> pauses;
  std::vector<std::string> printed;
  /// The file of the last match that was recorded.
  std::string recording;

  void send(match::StreamId stream, std::string frame, net::Queueing queueing) override;
  void send_world(match::StreamId stream, std::shared_ptr<const std::string> frame) override {
    send(stream, *frame, net::Queueing::keep);
  }
  void close(match::StreamId stream) override;
  void post(std::size_t worker, match::ToShard message) override;
  void send_datagram(const match::Endpoint& to, std::string_view bytes) override;
  // The rig's clients ask for no data channel.
  void allow_data_channel(net::ConnectionId /*connection*/, const std::string& /*password*/) override {}
  void close_data_channel(net::ConnectionId /*connection*/) override {}
  void post(match::ToLobby message) override { to_lobby_.push_back(std::move(message)); }
  void record(match::RecordingPart part) override;

 private:
  class VirtualTransport;

  void step();
  void serve();
  void pass_messages();
  void send_down(match::StreamId stream, sdk::TransportEvent arrival);

  net::Time now_ = std::chrono::hours(1);
  net::Time stalled_until_{};
  net::Time next_poll_{};
  net::Time next_look_{};
  std::uint64_t seed_;
  std::uint64_t last_stream_ = 0;
  std::vector<match::ToShard> to_shard_;
  std::vector<match::ToLobby> to_lobby_;
  std::vector<std::shared_ptr<Line>> lines_;
  std::map<match::StreamId, std::shared_ptr<Line>> streams_;
  RunningMatches running_;
  lobby::Lobby lobby_;
  match::Shard shard_;
  std::list<Remote> remotes_;
};

/// The value that the fraction `share` of the samples are at or below.
double quantile(std::vector<float> samples, double share);

}  // namespace tilewire::test
