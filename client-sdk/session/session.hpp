// The implementation of `Client`. It has no socket or clock of its own: bytes and time come from its
// `PacketTransport`.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "net/channel/rate_limit.hpp"
#include "session/clock.hpp"
#include "session/connection.hpp"
#include "session/interpolator.hpp"
#include "tilewire/v1/packet.pb.h"

namespace tilewire::sdk {

class Session {
 public:
  Session(ClientOptions options, std::unique_ptr<PacketTransport> transport);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  void update();
  void set_input(const Input& input) { inputs_.set(input); }
  bool send(const Message& message);
  bool chat(std::string_view text, bool to_team);

  Connection& connection() { return connection_; }
  const ViewState& view() const { return view_; }
  /// Null if the client predicts nothing.
  const Predictor* predictor() const { return game_ ? game_->predictor.get() : nullptr; }
  const std::string& match() const { return match_; }
  PlayerId player() const { return player_; }
  Tick tick() const { return tick_; }
  LinkStats stats() const;
  const std::vector<float>& corrections() const { return corrections_; }

 private:
  /// The parts that are made anew for each world.
  struct Game {
    Game(const std::shared_ptr<const sim::CompiledWorld>& compiled, Clock start, net::SnapshotFormat format,
         const Session& session);

    const sim::WorldDef* def;
    Clock clock;
    SnapshotBuffer snapshots;
    std::unique_ptr<Predictor> predictor;
    Interpolator interpolator;
  };

  bool enqueue(const v1::GameMessage& message);
  void handle_world(sim::WorldDef def);
  void enter_world(Tick tick, net::SnapshotFormat format);
  void handle_baseline(const v1::Baseline& baseline, bool events_complete);
  void handle_snapshot(const v1::Snapshot& snapshot);
  void handle_continuation(const v1::Snapshot& changes);
  void store_snapshot(const v1::Snapshot& snapshot, bool full);
  void read_events();

  void advance(Game& game, net::Time now);
  void reconcile(Game& game, net::Time match_time);
  /// Whether this tick is near enough to the last predicted one that the ticks between are not skipped.
  bool can_catch_up_to(Tick tick, const Game& game) const;
  bool record_inputs(Game& game);
  void send_packet(net::Time now);
  void dispatch_events(double interpolated);

  std::shared_ptr<const sim::CompiledWorld> compiled_;
  /// A world that has been loaded. It replaces `compiled_` at the next baseline.
  std::shared_ptr<const sim::CompiledWorld> next_world_;
  std::unique_ptr<Game> game_;
  ViewState view_;
  InputLog inputs_;
  std::string match_;
  PlayerId player_{};
  Tick tick_{};

  /// The tick and exact body states of the newest snapshot, and whether it arrived in this update.
  Tick snapshot_tick_{};
  std::vector<sim::BodyState> exact_;
  /// The number of the first event after the newest snapshot, or less if all before it have arrived.
  std::uint64_t events_end_ = 0;
  bool has_new_snapshot_ = false;
  /// Any packet of a snapshot has been stored in this update.
  bool has_new_changes_ = false;
  /// Received events wait here until the interpolated time reaches their tick, so that they match what is
  /// drawn.
  std::deque<net::GameEvent> pending_events_;
  /// The times of the last frame, which the player saw when choosing the current input.
  Interpolator::FrameTime frame_time_{};

  /// Messages are sent at a limited rate, so that those which queued up during an outage do not flood the
  /// server.
  std::deque<net::Item> unsent_messages_;
  net::RateLimit message_rate_;

  v1::Packet outgoing_;
  net::Time last_update_{};
  /// How long the match has stood still, in a pause or while a world was loading. The `Clock` does not see
  /// this time.
  net::Time standstill_{};
  net::Time last_sent_{};
  LinkStats counts_;
  std::vector<float> corrections_;
  Connection connection_;
};

}  // namespace tilewire::sdk
