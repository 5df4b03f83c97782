// Decides where each body is drawn in a frame.
//
// The own body, own shots and platforms on paths are drawn at the predicted time. Other bodies are drawn in
// the past, and blend to the predicted time as they come near. When a snapshot moves any of them, the
// difference fades out.
#pragma once

#include <unordered_map>
#include <vector>

#include "session/predictor.hpp"
#include "view/view_state.hpp"

namespace tilewire::sdk {

class Interpolator {
 public:
  struct Sources {
    const sim::WorldDef* def = nullptr;
    const SnapshotBuffer* snapshots = nullptr;
    /// Null for a spectator.
    const Predictor* predictor = nullptr;
    PlayerId player{};
  };

  /// In ticks.
  struct Moment {
    double predicted = 0;
    double drawn = 0;
    Tick newest{};
  };

  explicit Interpolator(Sources sources) : from_(sources) {}

  /// Call it when snapshots have been taken in, and before any new tick is predicted.
  void absorb_corrections();
  void paint(Moment moment, double elapsed_seconds, const std::vector<net::ExactState>& exact,
             ViewState& out);

 private:
  struct Pose {
    std::uint64_t key = 0;
    const sim::BodyProperties* properties = nullptr;
    const SnapshotBuffer::RemoteBody* remote = nullptr;
    sim::Motion motion{};
    BodyId riding{};
    /// The part of its place that is due to its platform's being drawn ahead of it.
    Vec2 platform_lead{};
  };

  /// What is kept of a body from one frame to the next.
  struct Trail {
    sim::Identity identity{};
    sim::Motion raw{};
    std::uint32_t teleports = 0;
    BodyId riding{};
    Vec2 platform_lead{};
    Vec2 offset{};
    float angle_offset = 0;
    std::uint64_t frame = 0;
  };

  void pose_all(Moment moment);
  std::optional<Pose> pose_of(const SnapshotBuffer::RemoteBody& remote, Moment moment) const;
  sim::Motion predicted_motion(const sim::Body& body, Moment moment) const;
  std::uint64_t key_of(const sim::BodyProperties& properties) const;
  sim::Motion smooth(const Pose& pose, float kept);
  void hang_carried(ViewState& out) const;
  void report_removed(Moment moment, ViewState& out);

  Sources from_;
  Moment last_{};
  std::uint64_t frame_ = 0;
  std::vector<Pose> poses_;
  std::unordered_map<std::uint64_t, Trail> trails_;
};

}  // namespace tilewire::sdk
