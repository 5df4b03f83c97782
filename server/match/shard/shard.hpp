// The matches of one worker. Time and bytes go in, and bytes and a deadline come out.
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
    std::shared_ptr<const content::Game> game{};
    ModeDef mode{};
    Limits limits{};
    /// Each match's seed is this plus its id.
    std::uint64_t seed = 0;
    bool records = false;
    net::PacketNumber first_packet = 0;
  };

  Shard(Setup setup, ShardOutlet& outlet);

  void handle(ToShard message, net::Time now);
  /// `from` is null for a packet that came by a stream.
  void receive(std::string_view packet, const Endpoint* from, net::Time now);
  /// The same for many, which is faster.
  void receive(std::span<const Datagram> datagrams, net::Time now);
  /// Lets a few of those in who are waiting. Joins and resumes are spread out, so that a crowd delays no
  /// tick.
  void admit_some(net::Time now);
  /// When the next tick is due. Nothing while there is no match.
  std::optional<net::Time> deadline() const;
  /// Runs the most overdue tick, and returns false if none is due.
  bool tick(net::Time now);

  Counters& counters() { return context_.counters; }
  const Counters& counters() const { return context_.counters; }
  /// Null if no such match is running here.
  MatchState* find_match(std::string_view name);

 private:
  struct Session {
    MatchId match{};
    Peer* peer = nullptr;
  };

  void apply(Admit& admit, net::Time now);
  void apply(const Resume& resume, net::Time now);
  void apply(const StreamPacket& packet, net::Time now);
  void apply(const StreamLost& lost, net::Time now);
  void apply(const Dismiss& dismiss, net::Time now);
  void apply(const CloseMatch& close, net::Time now);

  void resume_some(net::Time now);
  Peer* addressee(std::string_view packet);
  void admit(const Admit& admit, net::Time now);
  void end_session(net::ConnectionId connection, const Refusal& why, bool keep_seat = false);
  void end_finished_sessions(Room& room);
  void end_match(MatchId match, const net::Goodbye& goodbye, std::string failure = {});
  /// Runs what may call a mode. If that throws, its match ends and no other.
  template <class Work>
  void guarded(MatchId match, Work work);

  Setup setup_;
  ShardContext context_;
  std::map<MatchId, std::unique_ptr<Room>> rooms_;
  std::unordered_map<net::ConnectionId, Session> sessions_;
  std::deque<Admit> waiting_;
  /// At most one for each session.
  std::deque<Resume> resuming_;
  std::vector<Peer*> addressees_;
  /// Matches that have ended here, until the lobby has heard of it and sends nobody more.
  std::set<MatchId> ended_;
};

}  // namespace tilewire::match
