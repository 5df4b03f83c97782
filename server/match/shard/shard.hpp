// The matches of one worker thread. It has no sockets and no clock: the caller passes in the time and the
// packets.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <span>
#include <unordered_map>

#include "match/shard/room.hpp"

namespace tilewire::match {

class Shard {
 public:
  struct Setup {
    Limits limits{};
    /// Each match's seed is this plus its id.
    std::uint64_t seed = 0;
    bool records = false;
    net::PacketNumber first_packet = 0;
    /// A match whose mode fails waits for a `ChangeGame`, and does not end.
    bool pauses_on_error = false;
    /// It overrides each game's `bots.fill`.
    std::optional<int> bot_fill{};
  };

  Shard(Setup setup, ShardOutput& output);

  void handle(ToShard message, net::Time now);
  /// `from` is null for a packet that came by a stream.
  void receive(std::string_view packet, const Endpoint* from, net::Time now);
  /// Receives a batch of datagrams, which is faster than one at a time.
  void receive(std::span<const Datagram> datagrams, net::Time now);
  /// Handles a few of the waiting joins and resumes. They are spread over time, so that many at once delay no
  /// tick.
  void admit_some(net::Time now);
  /// When the next tick is due. Not set while there is no match.
  std::optional<net::Time> deadline() const;
  /// Runs the most overdue tick, and returns false if none is due.
  bool tick(net::Time now);

  Counters& counters() { return context_.counters; }
  const Counters& counters() const { return context_.counters; }

 private:
  struct Session {
    MatchId match{};
    Peer* peer = nullptr;
  };

  void apply(Admit& admit, net::Time now);
  void apply(const Resume& resume, net::Time now);
  void apply(const StreamPacket& packet, net::Time now);
  void apply(const StreamLost& lost, net::Time now);
  void apply(const Disconnect& disconnect, net::Time now);
  void apply(const CloseMatch& close, net::Time now);
  void apply(const ChangeGame& change, net::Time now);
  void apply(const WorldLoaded& loaded, net::Time now);
  void apply(ShowError& error, net::Time now);
  void apply(const AdminMessage& message, net::Time now);
  void apply(const FromStore& message, net::Time now);

  void resume_some(net::Time now);
  Peer* find_receiver(std::string_view packet);
  void start_match(MatchId match, MatchState::Setup setup, net::Time now);
  void update_gauges(net::Time now);
  void admit(const Admit& admit, net::Time now);
  void end_session(net::ConnectionId connection, const Refusal& why, bool keep_seat = false);
  void end_finished_sessions(Room& room);
  void end_match(MatchId match, const net::Goodbye& goodbye, std::string failure = {});
  /// Runs code that may call a mode. If it throws, only that match ends.
  template <class Work>
  void guarded(MatchId match, Work work);

  Setup setup_;
  ShardContext context_;
  std::map<MatchId, std::unique_ptr<Room>> rooms_;
  std::unordered_map<net::ConnectionId, Session> sessions_;
  std::deque<Admit> waiting_;
  /// At most one for each session.
  std::deque<Resume> resuming_;
  std::vector<Peer*> receivers_;
  net::Time next_gauge_update_{};
  /// Matches that have ended. They stay here until the lobby confirms it, because more joins may be on their
  /// way.
  std::set<MatchId> ended_;
};

}  // namespace tilewire::match
