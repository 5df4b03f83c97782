// A match and the sessions in it.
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
  /// With `inherited`, the new session takes that player's seat.
  Peer& admit(const Admit& admit, PlayerId inherited, net::Time now);
  void attach(Peer& peer, StreamId stream, net::Time now);
  /// Ends a session. Unless `keep_seat`, its player leaves.
  void release(const Peer& peer, bool keep_seat);
  void tick(net::Time now);
  void start_recording();
  /// Hands over what sessions and the recording are still owed.
  void finish();

 private:
  void publish(const AddressedEvent& addressed);
  void tell_lobby(const net::GameEvent& game_event);
  void list_hot_memory();

  ShardContext* context_;
  MatchId id_;
  Ticker ticker_;
  WorldSnapshot world_snapshot_;
  std::vector<std::unique_ptr<Peer>> peers_;
  /// Null while the mode sets up, when there is nobody to tell.
  std::unique_ptr<MatchState> state_;
  std::optional<Recorder> recorder_;
  /// What the mode told a player who is joining, and has no session yet.
  std::vector<AddressedEvent> greetings_;
  bool admitting_ = false;
  /// What to prefetch before a tick.
  std::vector<MemoryRange> hot_memory_;
};

}  // namespace tilewire::match
