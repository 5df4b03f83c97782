// What stands behind a `Client`. It has no sockets and no clock but its wire's.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "net/channel/rate_limit.hpp"
#include "session/clock.hpp"
#include "session/connection.hpp"
#include "session/interpolator.hpp"

namespace tilewire::sdk {

class Session {
 public:
  Session(ClientOptions options, std::unique_ptr<PacketTransport> transport);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  void update();
  void set_input(const Input& input) { inputs_.set(input); }
  bool send(const Message& message);

  Connection& connection() { return connection_; }
  const ViewState& shown() const { return shown_; }
  const std::string& match() const { return match_; }
  PlayerId player() const { return player_; }
  Tick tick() const { return tick_; }
  LinkStats stats() const;
  const std::vector<float>& corrections() const { return corrections_; }

 private:
  /// All that exists only once the client has joined.
  struct Game {
    Game(const std::shared_ptr<const sim::CompiledWorld>& compiled, Clock start, const Session& session);

    const sim::WorldDef* def;
    Clock clock;
    SnapshotBuffer snapshots;
    std::unique_ptr<Predictor> predictor;
    Interpolator interpolator;
  };

  void take_world(const std::string& packed);
  void take_baseline(const v1::Baseline& baseline, bool whole);
  void take_snapshot(const v1::Snapshot& snapshot);
  void take_state(const v1::Snapshot& snapshot, bool whole);
  void take_events();

  void play(Game& game, net::Time now);
  void correct(Game& game, net::Time now);
  bool make_inputs(Game& game);
  void send_packet(net::Time now);
  void hand_over(double drawn);

  std::shared_ptr<const sim::CompiledWorld> compiled_;
  std::unique_ptr<Game> game_;
  ViewState shown_;
  InputLog inputs_;
  std::string match_;
  PlayerId player_{};
  Tick tick_{};

  /// The newest snapshot, and whether it came in this update.
  Tick snapshot_tick_{};
  std::vector<net::ExactState> exact_;
  bool fresh_ = false;
  /// News that waits for its bodies to be drawn at its tick.
  std::deque<net::GameEvent> waiting_events_;
  /// What the player had before their eyes when they last set the input.
  Interpolator::Moment seen_{};

  /// Messages are let out at a pace, so that those which an outage has held up do not come as a flood.
  std::deque<net::Item> unsent_;
  net::RateLimit message_pace_;

  v1::Packet outgoing_;
  net::Time last_update_{};
  net::Time last_sent_{};
  LinkStats counts_;
  std::vector<float> corrections_;
  Connection connection_;
};

}  // namespace tilewire::sdk
