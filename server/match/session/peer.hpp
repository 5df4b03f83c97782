// The server's side of one client's session: its packets, inputs, events and snapshots.
#pragma once

#include <memory>
#include <optional>

#include "match/replication/event_filter.hpp"
#include "match/replication/snapshot_writer.hpp"
#include "match/session/backlog_policy.hpp"
#include "match/session/input_buffer.hpp"
#include "match/session/route.hpp"
#include "match/session/send_rate.hpp"
#include "match/session/shard_context.hpp"
#include "match/session/world_sync.hpp"
#include "net/channel/rate_limit.hpp"

namespace tilewire::match {

net::Item encode_event(const net::GameEvent& event);

class Peer {
 public:
  Peer(ShardContext& context, MatchState& state, const Admit& admit, PlayerId player, net::Time now);

  net::ConnectionId connection() const { return connection_; }
  PlayerId player() const { return event_filter_.viewer().player; }
  /// Null for a spectator.
  const Seat* seat() const { return seat_; }
  /// Set when the session must end.
  const std::optional<Refusal>& disconnect_reason() const { return disconnect_reason_; }

  /// Continues the session on a new stream, with new keys and a baseline.
  void attach(StreamId stream, Path stream_kind, const WorldSnapshot& world, net::Time now);
  void detach(StreamId stream);
  /// Call it when the match has cleared its world, and is about to start the one with this hash.
  void leave_world(const std::string& next_world);
  /// Call it when the match has started that world. The client gets a baseline as soon as it has the world.
  void enter_world(const WorldSnapshot& world, net::Time now);
  void on_world_loaded(const WorldLoaded& loaded, const WorldSnapshot& world, net::Time now);
  /// Sends an encoded frame, if the session has a stream.
  void send_frame(std::string frame);
  /// Tells the client how to open a data channel. From now on its snapshots leave room for WebRTC's headers.
  void offer_data_channel(const DataChannelOffer& offer);
  Path path(net::Time now) const;
  /// `from` is null for a packet that came by the stream.
  void receive(std::string_view bytes, const Endpoint* from, net::Time now);

  /// Prefetches what receiving a packet reads, besides this object.
  void prefetch_for_packet() const;
  /// Appends what a tick reads.
  void list_hot_memory(std::vector<MemoryRange>& out) const;

  /// Gives the match this tick's input and messages, and checks the session's timeout.
  void before_tick(net::Time now);
  /// Queues an event, if this client may have it. The first peer that needs `shared` encodes it for all.
  void on_event(const EventVisibility& visibility, net::Item& shared);
  void send_snapshot(const WorldSnapshot& world, net::Time now);
  /// Sends acks and events, in place of a snapshot.
  void keep_alive(net::Time now);
  /// Sends the unacknowledged events over the stream, before the goodbye.
  void send_last_events();

 private:
  /// It is "" if no event is unacknowledged.
  std::string last_events_frame();
  void read_inputs(const v1::Packet& packet);
  void deliver_messages(net::Time now);
  void check_backlog(const WorldSnapshot& world, net::Time now);
  /// Sends a baseline, or has the world sent first if the client lacks it.
  void catch_up(const WorldSnapshot& world, net::Time now);
  void send_baseline(const WorldSnapshot& world);
  void send_continuations(const Endpoint* to, net::Time now);
  void send_events(const Endpoint* to, net::Time now);
  void write_updates(v1::Snapshot& snapshot, std::size_t budget) const;
  void send(v1::Packet& packet, const Endpoint* to, net::Time now, const net::EncodedField& snapshot = {});
  SnapshotWriter::Request request(const WorldSnapshot& world);
  ContactFeed::IsVisible is_visible(const WorldSnapshot& world) const;
  /// The bytes that a packet with a snapshot has for that, and for events.
  bool predicts_broken_tiles() const;
  std::size_t snapshot_budget() const;
  Viewer new_viewer(PlayerId player) const;
  void update_viewer();
  void disconnect(Limit limit, net::Reason reason, std::string text);

  ShardContext* context_;
  MatchState* state_;
  /// A seat outlives its session. Both are null for a spectator.
  const Seat* seat_;
  SeatInput* seat_input_;
  net::ConnectionId connection_;
  std::string resume_secret_;
  net::Channel channel_;
  Route route_;
  InputBuffer inputs_;
  EventFilter event_filter_;
  KnownBodies known_;
  SendRate send_rate_;
  /// The `SnapshotWriter::waiting` of the last snapshot.
  std::uint32_t waiting_bodies_ = 0;
  EventFilter::Emit emit_;
  BacklogPolicy backlog_policy_;
  net::RateLimit packet_rate_;
  net::RateLimit message_rate_;
  net::Time last_heard_;
  WorldSync world_sync_;
  /// The client's token lets it see what is concealed.
  bool may_see_concealed_;
  std::uint32_t epoch_ = 0;
  /// Inputs from before this epoch were made for another world.
  std::uint32_t first_epoch_of_world_ = 0;
  bool needs_keys_ = true;
  bool may_use_data_channel_ = false;
  /// One past the last event in the last baseline, until a packet shows that the client has that baseline.
  std::optional<std::uint64_t> unconfirmed_baseline_;
  /// The `last_events` frame of the world that the client is leaving, or "" if there were none. Each new
  /// stream gets it again, until a packet shows that the client is in the next world.
  std::optional<std::string> old_world_events_;
  std::optional<Refusal> disconnect_reason_;
};

}  // namespace tilewire::match
