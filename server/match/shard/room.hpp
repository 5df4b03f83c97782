// Connects one match to the sessions of its clients, and to its recorder.
#pragma once

#include <memory>
#include <vector>

#include "match/session/peer.hpp"
#include "match/shard/recorder.hpp"
#include "match/shard/ticker.hpp"

namespace tilewire::match {

class Room {
 public:
  Room(ShardContext& context, MatchId id, const MatchState::Setup& setup, net::Time first_tick);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;

  net::Time deadline() const { return ticker_.deadline(); }
  MatchState& state() { return *state_; }
  const std::vector<std::unique_ptr<Peer>>& peers() const { return peers_; }

  /// The session that has this account's seat, or null.
  const Peer* peer_of(const std::string& account) const;
  /// The player that a join asks for, in the terms of the match's present game.
  std::optional<PlayerJoin> player_of(const Admit& admit) const;
  /// If `inherited` is set, the new session takes over that player's seat.
  Peer& admit(const Admit& admit, PlayerId inherited, net::Time now);
  void attach(Peer& peer, StreamId stream, Path stream_kind, net::Time now);
  /// Ends a session. Unless `keep_seat`, its player leaves.
  void release(const Peer& peer, bool keep_seat);
  /// Reloads the rules if nothing else differs, and otherwise starts the round again in the new world.
  void change_game(MatchState::Setup setup, net::Time now);
  void on_world_loaded(Peer& peer, const WorldLoaded& loaded, net::Time now);
  void tick(net::Time now);
  void start_recording();
  /// Call it when the match ends. It saves, sends the last events and finishes the recording.
  void finish();

 private:
  void publish(const AddressedEvent& addressed);
  void notify_lobby(const net::GameEvent& event);
  void leave_world(const content::Game& next);
  void enter_world();
  void list_hot_memory();
  /// Tells the clients and the lobby if the match has been paused or has gone on, or if a reload has failed.
  void report_errors();

  ShardContext* context_;
  MatchId id_;
  Ticker ticker_;
  /// When the present tick or change of game began.
  net::Time now_{};
  WorldSnapshot snapshot_;
  std::vector<std::unique_ptr<Peer>> peers_;
  /// Null during the mode's first `on_start`, when there are no clients yet.
  std::unique_ptr<MatchState> state_;
  std::optional<Recorder> recorder_;
  /// The messages that the mode sent while a player was joining, before that player had a session.
  std::vector<AddressedEvent> welcome_messages_;
  bool admitting_ = false;
  /// What was last reported, and the frame that tells a client of it. That is empty until there is an error.
  std::optional<std::string> reported_failure_;
  std::string reported_reload_error_;
  std::string error_frame_;
  /// What to prefetch before the peers' work, and before the step.
  std::vector<MemoryRange> peer_memory_;
  std::vector<MemoryRange> world_memory_;
};

}  // namespace tilewire::match
