// The server's end of one session.
#pragma once

#include <memory>
#include <optional>

#include "match/replication/event_filter.hpp"
#include "match/replication/snapshot_writer.hpp"
#include "match/session/input_buffer.hpp"
#include "match/session/route.hpp"
#include "match/session/shard_context.hpp"
#include "net/channel/rate_limit.hpp"

namespace tilewire::match {

net::Item encode_event(const net::GameEvent& game_event);

class Peer {
 public:
  Peer(ShardContext& context, MatchState& state, const Admit& admit, PlayerId player, net::Time now);

  net::ConnectionId connection() const { return connection_; }
  PlayerId player() const { return event_filter_.viewer().player; }
  /// Why the session must end, if it must.
  const std::optional<Refusal>& farewell() const { return farewell_; }

  /// Takes up a new stream, with new keys and a baseline.
  void attach(StreamId stream, const WorldSnapshot& world_snapshot, net::Time now);
  void detach(StreamId stream);
  /// `from` is null for a packet that came by the stream.
  void receive(std::string_view bytes, const Endpoint* from, net::Time now);

  /// These bring its lists into the cache: those for packets and inputs, and those for a snapshot.
  void prefetch() const;
  void prefetch_snapshot_writer() const { snapshot_writer_.prefetch(); }

  /// Hands the match this tick's input and messages, and minds the session's time.
  void before_tick(net::Time now);
  /// `shared` is encoded by the first peer that needs it.
  void hear(const EventVisibility& event_visibility, net::Item& shared);
  void send_snapshot(const WorldSnapshot& world_snapshot, net::Time now);
  /// Sends what the client has not acknowledged by the stream, ahead of the goodbye.
  void send_last_events();

 private:
  void read_inputs(const v1::Packet& packet);
  void deliver_messages(net::Time now);
  void mind_backlog(const WorldSnapshot& world_snapshot);
  void send_baseline(const WorldSnapshot& world_snapshot, bool new_keys);
  void write_updates(v1::Snapshot& snapshot, std::size_t budget) const;
  void send(v1::Packet& packet, const Endpoint* to, net::Time now);
  SnapshotWriter::Request request(const WorldSnapshot& world_snapshot, std::size_t budget) const;
  void follow();
  void dismiss(Bound bound, net::Reason reason, std::string text);

  ShardContext* context_;
  MatchState* state_;
  net::ConnectionId connection_;
  std::string resume_secret_;
  net::Channel channel_;
  Route route_;
  InputBuffer inputs_;
  EventFilter event_filter_;
  SnapshotWriter snapshot_writer_;
  EventFilter::Tell tell_;
  ContactFeed::Sees sees_;
  net::RateLimit packet_rate_;
  net::RateLimit message_rate_;
  net::Time last_heard_;
  std::uint32_t epoch_ = 0;
  /// The end of the events that went with the last baseline, until the client shows that it has that.
  std::optional<std::uint64_t> unconfirmed_baseline_;
  std::optional<Refusal> farewell_;
};

}  // namespace tilewire::match
