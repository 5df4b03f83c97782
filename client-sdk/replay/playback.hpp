// What stands behind a `Replay`.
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
  const ViewState& shown() const { return shown_; }

 private:
  struct Shown {
    sim::BodyProperties properties{};
    sim::Motion motion{};
  };

  double tick_at(double seconds) const;
  /// The first frame that has not been applied, or null at the end.
  const RecordedFrame* upcoming();
  void apply(const RecordedFrame& frame);
  void paint(double tick);

  Recording recording_;
  ViewState shown_;
  std::map<BodyId, Shown> bodies_;
  double position_ = 0;
  Tick applied_{};
  std::size_t next_block_ = 0;
  std::vector<RecordedFrame> frames_;
  std::size_t next_frame_ = 0;
  std::size_t next_event_ = 0;
};

}  // namespace tilewire::sdk
