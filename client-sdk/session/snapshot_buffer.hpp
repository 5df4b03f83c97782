// Stores the properties and recent keyframes of the bodies in the server's snapshots, and gives each body's
// motion at any recent time.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "net/codec/keyframe.hpp"
#include "sim/bodies/attachment_tree.hpp"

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
  };

  struct Sample {
    sim::Motion motion{};
    BodyId riding{};
  };

  explicit SnapshotBuffer(const sim::WorldDef& def) : def_(&def), scale_(def) {}

  /// Stores the changes in a snapshot. A `full` snapshot lists every body, so any other body is removed.
  /// Throws an `Error` if the snapshot is malformed.
  void apply(const v1::Snapshot& snapshot, bool full);
  /// Drops the keyframes and removed bodies that are not needed to draw this tick or a later one.
  void forget_before(double tick);
  /// Notes how a body was first drawn. It must be in the buffer.
  void set_drawn(BodyId id, Drawn drawn) { bodies_.at(id).drawn = drawn; }

  const std::map<BodyId, RemoteBody>& bodies() const { return bodies_; }
  const sim::AttachmentTree& attachments() const { return attachments_; }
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
  void add_keyframe(RemoteBody& remote, const net::Keyframe& frame, bool teleported) const;

  const sim::WorldDef* def_;
  net::KeyframeScale scale_;
  std::map<BodyId, RemoteBody> bodies_;
  sim::AttachmentTree attachments_;
  std::vector<std::pair<BodyId, net::Keyframe>> frames_;
  std::vector<BodyId> teleported_;
  Span newest_span_;
  /// The recent spans in which snapshots were lost. The bodies that those had are sent again later.
  std::deque<Span> gaps_;
};

}  // namespace tilewire::sdk
