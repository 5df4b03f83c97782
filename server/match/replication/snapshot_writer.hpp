// Writes one snapshot for one client: the exact tier, and then the unsent changes of visible bodies, by
// priority. What is urgent and does not fit into the first packet can go into continuations.
#pragma once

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
  std::size_t waiting() const { return waiting_bodies_.size() + waiting_removals_; }
  /// Writes another packet with some of those.
  void write_continuation(Packet packet, std::string& out);

 private:
  const WorldSnapshot::Entry& entry_of(const KnownBody& known) const {
    return request_.world->entry(known.slot);
  }
  void start(Packet packet);
  bool full() const { return encoder_.size() + net::SnapshotEncoder::keyframe_room > packet_.budget; }
  void write_exact_tier();
  void queue_changes();
  /// How wrong the client's picture of a body is, in tiles, up to 1.
  float error_of(const KnownBody& known) const;
  /// Writes the removals and then the bodies, as far as they fit. Returns the first body whose properties did
  /// not fit.
  const KnownBody* write_queue(const std::vector<Ranked>& queue);
  void write_removals(std::size_t limit);
  /// The properties must end within `limit`.
  bool write_changes(KnownBody& known, std::size_t limit);
  void mark_sent(SentPart& part, std::uint32_t version) const;

  Request request_;
  Packet packet_;
  net::SnapshotEncoder encoder_;
  std::vector<Ranked> queue_;
  std::vector<Ranked> waiting_bodies_;
  std::size_t waiting_removals_ = 0;
};

}  // namespace tilewire::match
