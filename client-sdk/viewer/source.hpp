// Where the match on the screen comes from: a server or a recording.
#pragma once

#include <SDL.h>

#include <memory>

#include "camera.hpp"
#include "drawing/canvas.hpp"
#include "tilewire/client.hpp"

namespace tilewire::viewer {

class Source {
 public:
  virtual ~Source() = default;

  virtual const MatchView& view() const = 0;
  /// The local player, or `PlayerId::none` for a spectator or a replay.
  virtual PlayerId own_player_id() const { return PlayerId::none; }
  /// Why the session ended, if it has.
  virtual std::optional<Ending> ending() const { return std::nullopt; }
  /// One line of help that lists the keys. The view must be ready.
  virtual std::string help() const = 0;

  /// Gets each event before the window's own keys do. Returns true if nothing else should get it.
  virtual bool take(const SDL_Event& /*event*/) { return false; }
  virtual void handle(const SDL_Event& event, const Canvas& canvas) = 0;
  /// Updates the view. Returns how much of the match's time has passed.
  virtual Seconds update(Seconds elapsed, const Camera& camera) = 0;
  /// Seeks to a time from the start, and pauses there. Returns false if the source cannot seek.
  virtual bool seek_and_pause(Seconds /*time*/) { return false; }
  /// Draws the interface that is specific to this source, over everything else.
  virtual void draw(Canvas& canvas, bool overlay) const = 0;
};

std::unique_ptr<Source> live_source(const ClientOptions& options);
/// Throws an `Error` if the file is not a recording.
std::unique_ptr<Source> replay_source(const std::string& file);

}  // namespace tilewire::viewer
