// Decides where each body is drawn in a frame.
//
// The player's own body and shots, and platforms on paths, are drawn at the predicted time. Other bodies are
// interpolated in the past, and blend toward the predicted time as they come near the player. When a snapshot
// corrects a position, the error is smoothed out over several frames. A frame does no work for a body that
// rests.
//
// A body that the server made may be gone at the predicted time before the client learns of it. Such a body
// is drawn late, in the past.
#pragma once

#include <unordered_map>
#include <vector>

#include "session/body_views.hpp"
#include "session/predictor.hpp"
#include "view/view_state.hpp"

namespace tilewire::sdk {

class Interpolator {
 public:
  struct Sources {
    const sim::WorldDef* def = nullptr;
    SnapshotBuffer* snapshots = nullptr;
    /// Null for a spectator.
    const Predictor* predictor = nullptr;
    PlayerId player{};
  };

  /// The times that a frame shows, in ticks.
  struct FrameTime {
    double predicted = 0;
    double interpolated = 0;
    Tick newest{};  ///< The tick of the newest snapshot.
  };

  explicit Interpolator(Sources sources) : sources_(sources) {}

  /// Measures how far new snapshots have moved each body, so that the jump can be smoothed. Call this after
  /// reconciliation, and before any new tick is predicted.
  void capture_corrections();
  /// Empties `out.bodies`, and keeps them for the next frame.
  void take_back_bodies(ViewState& out);
  /// Fills `out.bodies` for a frame, and adds a `BodyRemoved` event for each body that is no longer drawn.
  /// It also adds the sounds of the bodies that come and go.
  void interpolate(FrameTime time, double elapsed_seconds, const std::vector<sim::BodyState>& exact,
                   ViewState& out);

 private:
  /// A body in the current frame, before smoothing.
  struct RenderBody {
    std::uint64_t key = 0;
    const sim::BodyProperties* properties = nullptr;
    const SnapshotBuffer::RemoteBody* remote = nullptr;
    sim::Motion motion{};
    BodyId riding{};
    /// Platforms are drawn at the predicted time. This offset keeps a body that is drawn in the past on its
    /// platform.
    Vec2 platform_lead{};
    bool late = false;
  };

  /// The error smoothing of one body, which is kept from frame to frame.
  struct SmoothingState {
    std::uint64_t key = 0;
    sim::Identity identity{};
    sim::Motion unsmoothed{};
    std::uint32_t teleports = 0;
    BodyId riding{};
    Vec2 platform_lead{};
    Vec2 offset{};
    float angle_offset = 0;
    /// The server's removal, if it was known when the body was last drawn.
    std::optional<std::pair<Tick, Removal>> removal{};
    std::uint64_t frame = 0;
  };

  void take_up_woken_bodies();
  void sample_bodies(FrameTime time);
  std::optional<RenderBody> sample_body(const SnapshotBuffer::RemoteBody& remote, FrameTime time) const;
  bool is_own(const sim::BodyProperties& properties) const;
  /// Whether the player's own weapon fired it, so that it was drawn before the server made it.
  bool was_predicted(const sim::BodyProperties& properties) const;
  bool is_gone_at_predicted_time(const SnapshotBuffer::RemoteBody& remote) const;
  bool is_late(const SnapshotBuffer::RemoteBody& remote, FrameTime time) const;
  bool is_gone_in_the_past(const SnapshotBuffer::RemoteBody& remote, FrameTime time) const;
  sim::Motion predicted_motion(const sim::Body& body, FrameTime time) const;
  /// Where a body is at the predicted time, if it is simulated or can be extrapolated.
  std::optional<sim::Motion> motion_ahead(const SnapshotBuffer::RemoteBody& remote, FrameTime time) const;
  std::uint64_t key_of(const sim::BodyProperties& properties) const;
  const SmoothingState& smooth(const RenderBody& body, float decay);
  /// The properties as the prediction has them, which may have used ammunition or broken a joint.
  const sim::BodyProperties& newest(const sim::BodyProperties& properties) const;
  bool can_rest(const RenderBody& body, const SmoothingState& state, FrameTime time) const;
  void start_resting(BodyId id, std::uint64_t key);
  void place_carried_bodies(ViewState& out) const;
  void report_removed(FrameTime time, ViewState& out);

  Sources sources_;
  FrameTime last_time_{};
  std::uint64_t frame_ = 0;
  std::vector<RenderBody> render_bodies_;
  /// Where the player's own body is drawn in this frame.
  std::optional<Rect> own_bounds_;
  /// Of the active bodies by their keys, and of the resting ones by their ids.
  std::unordered_map<std::uint64_t, SmoothingState> smoothing_;
  std::unordered_map<std::uint64_t, SmoothingState> resting_;
  std::vector<BodyView> drawn_;
  std::vector<BodyId> come_to_rest_;
  BodyViews views_;
  std::vector<BodyView> last_frame_;
};

}  // namespace tilewire::sdk
