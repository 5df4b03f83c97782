// The bodies of a match as clients are told of them, prepared once for all clients.
//
// A capture looks only at the active bodies. The others rest: their entries stay as they are, and are found
// by place.
#pragma once

#include <array>
#include <string>
#include <unordered_map>
#include <vector>

#include "match/replication/visibility.hpp"
#include "net/snapshot/keyframe_codec.hpp"
#include "net/snapshot/removal_codec.hpp"
#include "sim/physics/box_tree.hpp"

namespace tilewire::match {

class WorldSnapshot {
 public:
  /// A small number for each body. It is used again after `forget_changes` has dropped that body's removal.
  enum class Slot : std::uint32_t {};

  /// A body's newest keyframe in one format of snapshots.
  struct Track {
    /// The capture that made it. It stays 0 for an anchored body.
    std::uint64_t made_in = 0;
    net::EncodedKeyframe encoded{};
    net::Keyframe keyframe{};
    net::Keyframe previous{};
  };

  struct Entry {
    BodyId id{};
    std::uint32_t revision = 0;
    /// The capture that found this revision.
    std::uint64_t revised_in = 0;
    /// Null once the body has been removed.
    const sim::Body* body = nullptr;
    bool anchored = false;
    /// See net/snapshot/plain_body.hpp.
    bool plain = false;
    bool flies_straight = false;
    /// It has a new revision or keyframe since `forget_changes`.
    bool changed = false;
    bool resting = false;
    /// Where it is in the index of resting bodies, if clients may look for it there.
    std::optional<sim::BoxTree::Leaf> leaf{};
    Rect bounds{};
    /// Where `exact_field` has put an active body's bytes since the last capture, and in which format.
    mutable net::SnapshotFormat exact_format{};
    mutable std::uint32_t exact_start = 0;
    mutable std::uint32_t exact_size = 0;
    Visibility visibility{};
    std::array<Track, 2> tracks{};

    const Track& track(net::SnapshotFormat format) const { return tracks[number(format)]; }
  };

  /// An active body, with a compact copy of what each client's scans need.
  struct Active {
    Slot slot{};
    BodyId id{};
    /// Half the side of a square that holds the body, and the one by which it is visible.
    float radius = 0;
    Vec2 centre{};
    /// Its speed along the faster axis.
    float speed = 0;
    /// See `Visibility::owner`.
    PlayerId owner{};
    bool predict_always = false;

    /// Never more than the distance from a point to the body.
    float least_distance(Vec2 from) const {
      return std::max(std::abs(centre.x - from.x), std::abs(centre.y - from.y)) - radius;
    }
  };

  struct Removed {
    Slot slot{};
    net::Departure departure{};
  };

  explicit WorldSnapshot(const content::Game& game);

  /// Call it at least once in each snapshot interval. The entries are valid until the world changes again.
  void capture(const MatchState& state);
  /// Call it before the body is removed.
  void note_removal(const net::Departure& departure);
  /// Call it when all clients have had their snapshot.
  void forget_changes();

  Tick tick() const { return tick_; }
  /// The number of the last capture, from 1.
  std::uint64_t captures() const { return captures_; }
  const Entry& entry(Slot slot) const { return entries_[number(slot)]; }
  /// One more than the highest slot.
  std::size_t slot_count() const { return entries_.size(); }
  std::optional<Slot> find(BodyId id) const;
  /// Every body, sorted by id.
  std::vector<Slot> all() const;
  /// Calls `visit` with each resting body that may overlap an area. Anchored bodies are found only in a game
  /// with a view range.
  template <class Visit>
  void visit_resting(const Rect& area, Visit visit) const {
    for (const sim::BoxTree::Item item : resting_.find(area)) visit(static_cast<Slot>(item));
  }

  // What has happened since `forget_changes`.

  /// The bodies that may have changed in any way, sorted by id.
  const std::vector<Active>& active() const { return active_; }
  /// Those of them that are new, or have a new revision or keyframe.
  const std::vector<Slot>& changed() const { return changed_; }
  const std::vector<Removed>& removed() const { return removed_; }

  /// The body as an item of `Snapshot.exact`. The view is valid until the next call.
  std::string_view exact_field(const Entry& entry, net::SnapshotFormat format, bool is_own) const;

 private:
  /// The bodies that this capture looks at, sorted by id.
  const std::vector<sim::Body*>& bodies_to_capture(const sim::BodyStore& store);
  Slot slot_for(const sim::Body& body);
  void update(Slot slot, const MatchState& state);
  void update_tracks(Entry& entry, bool must_replace);
  void start_resting(Slot slot);
  void stop_resting(Entry& entry);

  std::array<net::KeyframeScale, 2> scales_;
  bool has_view_range_;
  std::uint64_t captures_ = 0;
  /// There has been a capture since `forget_changes`.
  bool has_unsent_capture_ = false;
  Tick tick_{};
  std::vector<Entry> entries_;
  std::unordered_map<BodyId, Slot> slots_;
  std::vector<Slot> free_slots_;
  sim::BoxTree resting_;
  std::size_t resting_concealed_ = 0;
  std::vector<Active> active_;
  std::vector<Active> previous_;
  std::vector<Slot> changed_;
  std::vector<Removed> removed_;
  std::vector<sim::Body*> bodies_;
  mutable std::string exact_fields_;
};

}  // namespace tilewire::match
