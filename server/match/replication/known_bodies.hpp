// Tracks which bodies one client may see, and what it still needs of each.
//
// Each change is sent once, or twice on a lossy connection. When a packet is lost, its content is needed
// again, and a later snapshot carries the state as it is by then. Old state is never sent again.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "match/replication/world_snapshot.hpp"
#include "net/channel/channel.hpp"

namespace tilewire::match {

/// What a client needs of a body's properties, or of its keyframe. Each value includes those before it.
enum class Need : std::uint8_t {
  nothing,
  /// It was sent once, on a lossy connection.
  repeat,
  /// The client has an older version.
  update,
  /// The client may have none.
  everything,
};

/// It takes one byte, because every snapshot reads these for every client.
struct KnownBody {
  bool visible : 1 = false;
  /// The client has been sent its properties, so it must also be told when the body is gone.
  bool introduced : 1 = false;
  /// It is in one of the lists of the `Backlog`, or in the queue of the snapshot that is being written.
  bool listed : 1 = false;
  /// It has gone into a packet since it was last queued.
  bool written : 1 = false;
  Need properties : 2 = Need::nothing;
  Need motion : 2 = Need::nothing;
};

class KnownBodies {
 public:
  using Slot = WorldSnapshot::Slot;

  /// A body whose changes did not fit into the last snapshot.
  struct Deferred {
    Slot slot{};
    /// Its priority grows with this.
    std::uint32_t snapshots_waited = 0;
    /// The keyframe that the client goes on extrapolating from.
    net::Keyframe keyframe{};
  };

  struct UnackedRemoval {
    Slot slot{};
    net::Departure departure{};
    /// Set while it is in flight.
    std::optional<net::PacketNumber> packet{};
  };

  /// What may have to be sent. The `SnapshotWriter` takes from it, and puts back what does not fit.
  struct Backlog {
    std::vector<Slot> fresh{};
    std::vector<Deferred> deferred{};
    /// They stay until they are acknowledged.
    std::vector<UnackedRemoval> removals{};
    /// A body whose properties did not fit into the last snapshot. They go ahead of the exact tier in the
    /// next, because they may be larger than all the room that the exact tier leaves.
    std::optional<Slot> postponed{};
  };

  explicit KnownBodies(net::SnapshotFormat format) : format_(format) {}

  net::SnapshotFormat format() const { return format_; }
  /// Call it for every snapshot, because it takes up only that snapshot's changes. Returns whether the set of
  /// visible bodies has changed.
  bool update(const WorldSnapshot& world, const Viewer& viewer, const content::Game& game);

  /// The slot must be of the world of the last `update`.
  KnownBody& at(Slot slot) { return bodies_[number(slot)]; }
  bool is_visible(Slot slot) const { return number(slot) < bodies_.size() && bodies_[number(slot)].visible; }
  /// The viewer's own body, which gets no keyframes.
  std::optional<Slot> own() const { return own_; }
  Backlog& backlog() { return backlog_; }

  /// Notes that a body's keyframe has gone into a packet, and maybe its properties too.
  void note_sent(Slot slot, bool with_properties, net::PacketNumber packet);
  void on_delivery(net::DeliveryStatus delivery);
  /// Call it when the client's team has changed, because it may then see other bodies and other values.
  void on_team_changed() { must_review_all_ = true; }

  /// From the next `update` on, the client sees these bodies at any distance, unless they are concealed. It
  /// needs both ends of a joint to predict either. The list must be sorted.
  void set_joined(std::vector<BodyId> joined);

  /// What every snapshot reads, for prefetching.
  std::array<MemoryRange, 3> memory() const;

 private:
  struct InFlight {
    net::PacketNumber packet = 0;
    Slot slot{};
    bool with_properties = false;
  };

  void update_own(const WorldSnapshot& world, BodyId own);
  void update_visible_set(const WorldSnapshot& world, const Viewer& viewer, const content::Game& game);
  void review_joined_bodies(const WorldSnapshot& world, const Viewer& viewer, const content::Game& game);
  /// Decides whether the client sees a body now, and what it needs of it.
  void review(Slot slot, const WorldSnapshot& world, const Viewer& viewer, std::optional<float> view_range);
  /// Raises the needs of a visible body to at least these.
  void require(Slot slot, Need properties, Need motion);
  void forget(Slot slot, const net::Departure& departure);
  void cancel_removals_of_visible_bodies(const WorldSnapshot& world);
  /// `later` is what was sent after those, and is still in flight.
  void require_again(std::span<const InFlight> lost, std::span<const InFlight> later);

  net::SnapshotFormat format_;
  bool must_review_all_ = true;
  bool visible_set_changed_ = false;
  /// The `WorldSnapshot::captures` of the last `update`.
  std::uint64_t seen_capture_ = 0;
  std::optional<Slot> own_;
  std::optional<Vec2> last_place_;
  /// See `set_joined`. The second list has those that have been taken off the first since the last `update`.
  std::vector<BodyId> joined_;
  std::vector<BodyId> released_;
  /// By slot.
  std::vector<KnownBody> bodies_;
  /// In the order in which they were sent.
  std::vector<InFlight> in_flight_;
  Backlog backlog_;
};

}  // namespace tilewire::match
