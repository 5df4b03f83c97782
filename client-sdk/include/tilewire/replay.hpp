// Plays a recording that `tilewire-server serve --record` has made.
#pragma once

#include <memory>
#include <string>

#include "tilewire/match_view.hpp"

namespace tilewire {

namespace sdk {
class Playback;
}

/// It needs none of the game's own code, since a recording holds what happened and not the inputs.
class Replay : public MatchView {
 public:
  /// Opens a recording at its start. Throws an `Error` that names the file, if it is not one.
  static Replay open(const std::string& file);

  /// One that has been moved from may only be assigned to or destroyed.
  Replay(Replay&&) noexcept;
  /// Gives up the recording that this one had.
  Replay& operator=(Replay&&) noexcept;
  /// Gives up the recording.
  ~Replay();

  /// Plays on for this long, or to the end. `events` has what happened on the way. Pass zero to pause.
  void update(Seconds elapsed);
  /// Jumps to a time from the start, either way. It brings no events.
  void seek(Seconds position);

  /// How far in it is.
  Seconds position() const;
  /// How long it is.
  Seconds duration() const;
  /// False for a file that was cut off, which plays up to the cut.
  bool complete() const;
  /// The name of the match.
  const std::string& match() const;

 private:
  explicit Replay(std::unique_ptr<sdk::Playback> playback);

  std::unique_ptr<sdk::Playback> playback_;
};

}  // namespace tilewire
