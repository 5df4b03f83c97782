// The implementation of `Replay`. It applies the frames of a recording in order, and interpolates between
// them.
#pragma once

#include "replay/recording.hpp"
#include "view/view_state.hpp"

namespace tilewire::sdk {

class Playback {
 public:
  explicit Playback(Recording recording);

  // Times are in seconds from the start.
  void play_to(double seconds);
  void seek(double seconds);
  double position() const { return position_; }
  double duration() const;

  const Recording& recording() const { return recording_; }
  const ViewState& view() const { return view_; }

 private:
  struct RecordedBody {
    sim::BodyProperties properties{};
    sim::Motion motion{};
  };

  const Segment& segment() const { return recording_.segments()[segment_]; }
  const sim::WorldDef& def() const { return view_.tiles.value().def(); }
  /// The time in the current segment, limited to its end.
  double tick_at(double seconds) const;
  /// Goes to the start of a segment.
  void jump_into(std::size_t index);
  /// Applies the current segment's frames up to `position_`.
  void play_segment();
  /// Returns the first frame that has not been applied, or null at the end of the segment.
  const RecordedFrame* next_frame();
  void apply(const RecordedFrame& frame);
  void interpolate(double tick);

  Recording recording_;
  ViewState view_;
  std::map<BodyId, RecordedBody> bodies_;
  double position_ = 0;
  Tick applied_tick_{};
  std::size_t segment_ = 0;
  std::size_t next_block_ = 0;
  std::vector<RecordedFrame> frames_;
  std::size_t frame_index_ = 0;
  std::size_t next_event_ = 0;
};

}  // namespace tilewire::sdk
