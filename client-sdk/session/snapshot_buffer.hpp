// The bodies as the server has described them, and where they were at any recent moment.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "net/codec/keyframe.hpp"

namespace tilewire::v1 {
class Snapshot;
}

namespace tilewire::sdk {

class SnapshotBuffer {
 public:
  struct StoredKeyframe {
    net::Keyframe frame{};
    /// The body jumped here, so nothing lies between this and the one before.
    bool teleported = false;
  };

  struct RemoteBody {
    sim::BodyProperties properties{};
    /// Counts the changes to `properties`.
    std::uint32_t revision = 0;
    /// Oldest first. The client's own body and anchored bodies may have none.
    std::vector<StoredKeyframe> keyframes{};
    std::optional<std::pair<Tick, Removal>> removal{};
  };

  struct Sample {
    sim::Motion motion{};
    BodyId riding{};
  };

  explicit SnapshotBuffer(const sim::WorldDef& def) : def_(&def), scale_(def) {}

  /// A `whole` snapshot lists every body. Throws an `Error` for a malformed one.
  void apply(const v1::Snapshot& snapshot, bool whole);
  /// Forgets what is no longer needed to draw this moment or any later one.
  void forget_before(double tick);

  const std::map<BodyId, RemoteBody>& bodies() const { return bodies_; }
  /// Null for a body that is gone.
  const RemoteBody* find(BodyId id) const;
  /// Nothing before the body's first keyframe, and for one that has none.
  std::optional<Sample> sample(const RemoteBody& remote, double tick) const;

 private:
  void add_keyframe(RemoteBody& remote, const net::Keyframe& frame, bool teleported) const;

  const sim::WorldDef* def_;
  net::KeyframeScale scale_;
  std::map<BodyId, RemoteBody> bodies_;
  std::vector<std::pair<BodyId, net::Keyframe>> frames_;
  std::vector<BodyId> teleported_;
};

}  // namespace tilewire::sdk
