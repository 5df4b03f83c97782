// Writes one snapshot for one client: the exact tier, and then the unsent changes of visible bodies, by
// priority. What is urgent and does not fit into the first packet can go into continuations.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "match/replication/exact_tier.hpp"
#include "net/snapshot/snapshot_encoder.hpp"

namespace tilewire::match {

/// One writer serves all the clients of a shard in turn, so that its lists stay in the CPU's cache.
class SnapshotWriter {
 public:
  struct Request {
    const MatchState* state = nullptr;
    const WorldSnapshot* world = nullptr;
    const Viewer* viewer = nullptr;
    /// It must have been updated for this snapshot.
    KnownBodies* known = nullptr;
    /// How far past this snapshot the client will predict.
    float lead_seconds = 0;
    /// On a lossy connection each change is sent twice, because detecting a loss takes a round trip.
    bool repeats = false;
  };

  struct Packet {
    net::PacketNumber number = 0;
    std::size_t budget = 0;
  };

  /// Starts a snapshot, and writes the serialized `Snapshot` of its first packet. Returns how much of the
  /// budget it has used.
  std::size_t write(const Request& request, Packet packet, std::string& out);
  /// How many bodies have an urgent change or a removal that this snapshot has not carried yet.
  std::size_t waiting() const { return queue_.size() + waiting_removals_; }
  /// Writes another packet with some of those.
  void write_continuation(Packet packet, std::string& out);

 private:
  using Slot = WorldSnapshot::Slot;

  /// A body with changes to send.
  struct Queued {
    /// Bodies of lower rank are sent first, and of equal rank the older.
    float rank = 0;
    BodyId id{};
    Slot slot{};
    std::uint32_t snapshots_waited = 0;
    /// What the client has, if it needs only an update.
    const net::Keyframe* keyframe = nullptr;
  };

  const WorldSnapshot::Entry& entry_of(Slot slot) const { return request_.world->entry(slot); }
  KnownBody& known(Slot slot) const { return request_.known->at(slot); }
  void start(Packet packet);
  bool full() const { return encoder_.size() + net::SnapshotEncoder::keyframe_room > packet_.budget; }

  void take_backlog();
  void enqueue(Slot slot, std::uint32_t snapshots_waited, const net::Keyframe* keyframe);
  void write_exact_tier();
  void sort_queue();
  /// How wrong the client's picture of a body is, in tiles, up to 1.
  float error_of(const Queued& body) const;
  /// Writes the removals and then the queue, as far as they fit. Returns the first body whose properties did
  /// not fit.
  std::optional<Slot> write_queue();
  /// Puts back what is still needed, and leaves only the urgent bodies in the queue.
  void return_backlog();
  void write_removals(std::size_t limit);
  /// The properties must end within `limit`.
  bool write_changes(Slot slot, std::size_t limit);
  bool write_properties(const WorldSnapshot::Entry& entry, bool as_row, std::size_t limit);

  Request request_;
  Packet packet_;
  net::SnapshotEncoder encoder_;
  std::vector<ExactBody> exact_;
  std::vector<Queued> queue_;
  /// The queue points to the keyframes in this copy of the backlog.
  std::vector<KnownBodies::Deferred> deferred_;
  std::size_t waiting_removals_ = 0;
};

}  // namespace tilewire::match
