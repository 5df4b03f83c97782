// Plays a recording that `tilewire-server serve --record` has made.
#pragma once

#include <memory>
#include <string>

#include "tilewire/match_view.hpp"

namespace tilewire {

namespace sdk {
class Playback;
}

/// The settings for opening a recording.
struct ReplayOptions {
  /// A recording is refused if its world, or one second of its play, would take more memory than this.
  /// Loading either can take up to five times the limit for a moment.
  std::size_t max_world_bytes = default_max_world_bytes;
  /// Set this if your program handles `WorldChanged`. Otherwise the replay ends where its match moves to
  /// another world, and is not `complete`.
  bool follows_world_changes = false;
};

/// A replay needs none of the game's own code, because a recording stores the results of the simulation and
/// not its inputs.
class Replay : public MatchView {
 public:
  /// Opens a recording at its start. Throws an `Error` that names the file, if the file is not a readable
  /// recording.
  static Replay open(const std::string& file);
  /// The same, with settings.
  static Replay open(const std::string& file, const ReplayOptions& options);
  /// Opens a recording that is in memory. Throws an `Error` if it is not a readable recording.
  static Replay from_bytes(std::string bytes, const ReplayOptions& options = {});

  /// A replay that has been moved from may only be assigned to or destroyed.
  Replay(Replay&&) noexcept;
  /// Closes the current recording, and takes over the other replay.
  Replay& operator=(Replay&&) noexcept;
  /// Closes the recording.
  ~Replay();

  /// Advances by `elapsed`, or to the end. `events` then lists what happened in that time. Pass zero to
  /// pause.
  void update(Seconds elapsed);
  /// Jumps forward or backward to a time, measured from the start. A jump produces no events, except
  /// `WorldChanged`.
  void seek(Seconds position);

  /// The current time, measured from the start.
  Seconds position() const;
  /// The length of the recording.
  Seconds duration() const;
  /// False if the file is truncated. Such a file plays up to the point where it was cut.
  bool complete() const;
  /// The name of the match.
  const std::string& match() const;

 private:
  explicit Replay(std::unique_ptr<sdk::Playback> playback);

  std::unique_ptr<sdk::Playback> playback_;
};

}  // namespace tilewire
