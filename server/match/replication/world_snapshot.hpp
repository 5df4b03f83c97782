// The bodies of one snapshot, prepared once for all clients.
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
    /// Counts the renewals of `keyframe`. It stays 0 for a body whose place is known from its facts.
    std::uint32_t renewals = 0;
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

  struct Departure {
    Tick tick{};
    Removal reason{};
  };

  explicit WorldSnapshot(const sim::WorldDef& def) : scale_(def) {}

  /// The entries last until the world next changes.
  void capture(const sim::BodyStore& store);
  void note_removal(BodyId id, Departure departure) { departures_[id] = departure; }
  /// Call it when all clients have had their snapshot.
  void forget_removals() { departures_.clear(); }

  Tick tick() const { return tick_; }
  /// Changes whenever the list of bodies does, and with every capture while any body is concealed.
  std::uint64_t roster() const { return roster_; }
  /// By id.
  const std::vector<Entry>& entries() const { return entries_; }
  const Entry* find(BodyId id) const;
  /// The entries that may be within a viewer's range, found without reading them.
  void shortlist(const Viewer& viewer, std::optional<float> range, std::vector<std::uint32_t>& out) const;
  /// Why a body that a client knew is no longer among those it sees.
  Departure departure(BodyId id) const;

 private:
  /// The little of an entry that `shortlist` needs.
  struct Spot {
    Vec2 position{};
    float radius = 0;
    PlayerId owner{};
  };

  net::KeyframeScale scale_;
  Tick tick_{};
  std::uint64_t roster_ = 1;
  std::vector<Entry> entries_;
  std::vector<Entry> previous_;
  std::vector<Spot> spots_;
  std::map<BodyId, Departure> departures_;
};

}  // namespace tilewire::match
