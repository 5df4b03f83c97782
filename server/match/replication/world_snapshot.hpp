// The bodies of one snapshot tick, prepared once for all clients.
#pragma once

#include <map>
#include <vector>

#include "match/replication/visibility.hpp"
#include "net/codec/keyframe.hpp"

namespace tilewire::match {

class WorldSnapshot {
 public:
  struct Entry {
    BodyId id{};
    std::uint32_t revision = 0;
    /// Goes up each time that `keyframe` is replaced. It stays 0 for an anchored body.
    std::uint32_t keyframe_version = 0;
    bool anchored = false;
    bool predict_always = false;
    PlayerId shot_of{};
    Vec2 position{};
    Vec2 velocity{};
    /// From `position` to the furthest corner.
    float radius = 0;
    Visibility visibility{};
    net::Keyframe keyframe{};
    const sim::Body* body = nullptr;
  };

  /// When and why a body disappeared for a client.
  struct Departure {
    Tick tick{};
    Removal reason{};
  };

  explicit WorldSnapshot(const sim::WorldDef& def) : scale_(def) {}

  /// The entries are valid until the world changes again.
  void capture(const sim::BodyStore& store);
  void note_removal(BodyId id, Departure departure) { departures_[id] = departure; }
  /// Call it when all clients have had their snapshot.
  void forget_removals() { departures_.clear(); }

  Tick tick() const { return tick_; }
  /// Changes whenever a body is added or removed, and with every capture while any body is concealed.
  std::uint64_t membership_version() const { return membership_version_; }
  /// Sorted by id.
  const std::vector<Entry>& entries() const { return entries_; }
  const Entry* find(BodyId id) const;
  /// The indices of the entries that may be within a viewer's range.
  void find_candidates(const Viewer& viewer, std::optional<float> range,
                       std::vector<std::uint32_t>& out) const;
  /// Why a body that a client knew is no longer visible to it.
  Departure departure(BodyId id) const;

 private:
  /// A compact copy of what `find_candidates` needs, so that it reads little memory.
  struct Extent {
    Vec2 position{};
    float radius = 0;
    PlayerId owner{};
  };

  net::KeyframeScale scale_;
  Tick tick_{};
  std::uint64_t membership_version_ = 1;
  std::vector<Entry> entries_;
  std::vector<Entry> previous_;
  std::vector<Extent> extents_;
  std::map<BodyId, Departure> departures_;
};

}  // namespace tilewire::match
