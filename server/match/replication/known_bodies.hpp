// Tracks which bodies one client may see, and what it has been sent of each.
//
// Each change is sent once. When a packet is lost, its content is marked as unsent, and a later snapshot
// carries the state as it is by then. Old state is never sent again.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "match/replication/world_snapshot.hpp"
#include "net/channel/channel.hpp"

namespace tilewire::match {

/// What was last sent of a body's properties, or of its keyframe.
struct SentPart {
  std::uint32_t version = 0;
  /// The low 16 bits are enough, because confusing two packets only sends something once more.
  std::uint16_t packet = 0;
  bool unsent = true;
  bool repeat_due = false;

  /// Whether the client lacks the present version, as far as the server knows.
  bool lacking(std::uint32_t present) const { return version != present || unsent; }
  bool due(std::uint32_t present) const { return lacking(present) || repeat_due; }
};

/// It fills one cache line, because each snapshot reads a few of them for every client.
struct alignas(64) KnownBody {
  WorldSnapshot::Slot slot{};
  /// For how many snapshots its changes have not fitted, up to 255. Its priority grows with this.
  std::uint8_t snapshots_waited = 0;
  /// The client has been sent its properties, so it must also be told when the body is gone.
  bool introduced = false;
  bool pending = false;
  /// It is in the snapshot that is being written.
  bool written = false;
  SentPart properties{};
  SentPart motion{};
  /// The keyframe that the client extrapolates from.
  net::Keyframe keyframe{};
};

class KnownBodies {
 public:
  using Slot = WorldSnapshot::Slot;

  struct PendingRemoval {
    Slot slot{};
    net::Departure departure{};
    /// Set while it is in flight.
    std::optional<net::PacketNumber> packet{};
  };

  explicit KnownBodies(net::SnapshotFormat format) : format_(format) {}

  net::SnapshotFormat format() const { return format_; }
  /// Call it for every snapshot, because it takes up only that snapshot's changes. Returns whether the set of
  /// visible bodies has changed.
  bool update(const WorldSnapshot& world, const Viewer& viewer, const content::Game& game);

  /// Null unless the body is visible. The pointer is valid until the next `update`.
  KnownBody* find(Slot slot) { return contains(slot) ? &bodies_[places_[number(slot)] - 1] : nullptr; }
  bool contains(Slot slot) const { return number(slot) < places_.size() && places_[number(slot)] != 0; }
  /// The viewer's own body, or null.
  KnownBody* own() { return own_ ? find(*own_) : nullptr; }
  bool wants_keyframe(const KnownBody& known, const WorldSnapshot::Entry& entry) const {
    return !entry.anchored && known.slot != own_ && known.motion.due(entry.track(format_).version);
  }
  bool has_changes(const KnownBody& known, const WorldSnapshot::Entry& entry) const {
    return known.properties.due(entry.revision) || wants_keyframe(known, entry);
  }

  /// The visible bodies that have changes to send, as of the last `update`.
  const std::vector<Slot>& pending() const { return pending_; }
  /// The removals that the client has not acknowledged.
  std::vector<PendingRemoval>& removals() { return removals_; }
  const std::vector<PendingRemoval>& removals() const { return removals_; }

  /// A body whose properties did not fit into the last snapshot. They go ahead of the exact tier in the next,
  /// because they may be larger than all the room that the exact tier leaves.
  std::optional<Slot>& postponed() { return postponed_; }

  /// Notes that a part of a body has gone into a packet.
  void note_sent(const KnownBody& known, net::PacketNumber packet);
  void on_delivery(net::DeliveryStatus delivery);
  /// Call it when the client's team has changed, because it may then see other bodies and other values.
  void on_team_changed();

  /// The lists that every snapshot reads, for prefetching.
  std::array<MemoryRange, 3> memory() const {
    return {MemoryRange::of_items(in_flight_), MemoryRange::of_items(pending_),
            MemoryRange::of_items(places_, max_hot_places)};
  }
  /// Prefetches the bodies that the next `update` will look at.
  void prefetch_changes(const WorldSnapshot& world) const;

 private:
  /// Of a larger world, a snapshot looks up too few.
  static constexpr std::size_t max_hot_places = 256;

  struct InFlight {
    std::uint32_t packet = 0;
    Slot slot{};
  };

  void update_visible_set(const WorldSnapshot& world, const Viewer& viewer, const content::Game& game);
  /// Decides whether the client sees a body now.
  void review(Slot slot, const WorldSnapshot& world, const Viewer& viewer, std::optional<float> view_range);
  void forget(const KnownBody& known, const net::Departure& departure);
  void cancel_removals_of_visible_bodies(const WorldSnapshot& world);
  void make_pending(KnownBody& known);

  net::SnapshotFormat format_;
  bool must_review_all_ = true;
  bool visible_set_changed_ = false;
  std::optional<Slot> own_;
  std::optional<Slot> postponed_;
  std::optional<Vec2> last_place_;
  /// A sparse set: for each slot, one more than its body's index in `bodies_`, or 0.
  std::vector<std::uint32_t> places_;
  std::vector<KnownBody> bodies_;
  std::vector<Slot> pending_;
  std::vector<PendingRemoval> removals_;
  std::vector<InFlight> in_flight_;
};

}  // namespace tilewire::match
