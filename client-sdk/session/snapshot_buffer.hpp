// Stores the properties and recent keyframes of the bodies in the server's snapshots, and gives each body's
// motion at any recent time.
//
// A body that stands still, and has been drawn where it stands, rests. It costs nothing until a snapshot
// names it again.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "net/snapshot/keyframe.hpp"
#include "sim/bodies/attachment_tree.hpp"
#include "sim/bodies/joint_graph.hpp"
#include "sim/physics/box_tree.hpp"

namespace tilewire::v1 {
class Snapshot;
}

namespace tilewire::sdk {

class SnapshotBuffer {
 public:
  struct StoredKeyframe {
    net::Keyframe frame{};
    /// The body was teleported, so there is no interpolation from the previous keyframe to this one.
    bool teleported = false;
  };

  enum class Drawn : std::uint8_t {
    not_yet,
    as_usual,
    /// The body's life was over at the predicted time before it could be drawn, so it is drawn in the past.
    late,
  };

  struct RemoteBody {
    sim::BodyProperties properties{};
    /// Counts the changes to `properties`.
    std::uint32_t revision = 0;
    /// The oldest comes first. The client's own body and anchored bodies may have no keyframes.
    std::vector<StoredKeyframe> keyframes{};
    /// When and why the body was removed. It stays in the buffer until the interpolated time reaches that
    /// tick.
    std::optional<std::pair<Tick, Removal>> removal{};
    Drawn drawn = Drawn::not_yet;
    /// Whether the client saw it being made. Otherwise it was there at the join, or has come into view.
    bool seen_from_birth = false;
    /// See `sim::flies_straight`.
    bool flies_straight = false;
    bool resting = false;
    /// Where it is in the index of resting bodies, which leaves out the anchored ones.
    std::optional<sim::BoxTree::Leaf> leaf{};
  };

  struct Sample {
    sim::Motion motion{};
    BodyId riding{};
  };

  SnapshotBuffer(const sim::WorldDef& def, net::SnapshotFormat format) : def_(&def), scale_(def, format) {}

  /// Stores the changes in one packet of a snapshot. A `full` snapshot lists every body, so any other body is
  /// removed. Throws an `Error` if the snapshot is malformed.
  void apply(const v1::Snapshot& snapshot, bool full);
  /// Drops the keyframes and removed bodies that are not needed to draw this tick or a later one.
  void forget_before(double tick);
  /// Notes how a body was first drawn. It must be in the buffer.
  void set_drawn(BodyId id, Drawn drawn) { bodies_.at(id).drawn = drawn; }

  /// Whether nothing in the buffer moves this body, at this tick or later.
  bool stands_still(const RemoteBody& remote, double tick) const;
  /// The body must be active.
  void start_resting(BodyId id);
  /// Makes a body active, if it is in the buffer.
  void wake(BodyId id);
  /// The bodies that have stopped resting since the last call.
  std::vector<BodyId> take_woken() { return std::exchange(woken_, {}); }
  /// The bodies that were added or removed, or got new properties, since the last call.
  std::set<BodyId> take_changed() { return std::exchange(changed_, {}); }

  /// Nothing that runs in every frame may loop over these.
  const std::map<BodyId, RemoteBody>& bodies() const { return bodies_; }
  /// Those that do not rest.
  const std::map<BodyId, RemoteBody*>& active() const { return active_; }
  /// Calls `visit` with each resting body that is not anchored, and may overlap an area.
  template <class Visit>
  void visit_resting(const Rect& area, Visit visit) const {
    for (const sim::BoxTree::Item id : resting_.find(area)) visit(bodies_.at(static_cast<BodyId>(id)));
  }
  const sim::AttachmentTree& attachments() const { return attachments_; }
  const sim::JointGraph& joints() const { return joints_; }
  /// Returns null if the body is unknown or has been removed.
  const RemoteBody* find(BodyId id) const;
  /// Returns the body's motion at a tick. Returns nothing if the body has no keyframe yet at that tick.
  std::optional<Sample> sample(const RemoteBody& remote, double tick) const;

 private:
  /// The ticks of two snapshots that arrived one after the other.
  struct Span {
    Tick from{};
    Tick to{};
  };

  void note_arrival(Tick tick, bool full);
  bool is_newborn(Tick born, Tick now) const;
  void wake(BodyId id, RemoteBody& remote);
  void set_removal(BodyId id, RemoteBody& remote, std::pair<Tick, Removal> removal);
  void set_properties(sim::BodyProperties properties, Tick tick, bool full);
  void add_keyframe(RemoteBody& remote, const net::Keyframe& frame, bool teleported) const;

  const sim::WorldDef* def_;
  net::KeyframeScale scale_;
  std::map<BodyId, RemoteBody> bodies_;
  std::map<BodyId, RemoteBody*> active_;
  sim::BoxTree resting_;
  std::vector<BodyId> woken_;
  std::set<BodyId> changed_;
  sim::AttachmentTree attachments_;
  sim::JointGraph joints_;
  std::vector<std::pair<BodyId, net::Keyframe>> frames_;
  std::vector<BodyId> teleported_;
  Span newest_span_;
  /// The recent spans in which snapshots were lost. The bodies that those had are sent again later.
  std::deque<Span> gaps_;
};

}  // namespace tilewire::sdk
