// Chooses the part of the map that the window shows.
#pragma once

#include <optional>

#include "tilewire/types.hpp"

namespace tilewire::viewer {

/// The body that the camera follows.
struct CameraTarget {
  Vec2 position{};
  bool side_on = false;
};

class Camera {
 public:
  /// `screen` is the part of the window that shows the map. With no target the camera stays where it is, so
  /// that it does not jump while a player waits to respawn.
  void update(const Rect& map, const Rect& screen, const std::optional<CameraTarget>& target,
              Seconds elapsed);
  /// Stops following, and zooms out to the whole map, or to the zoom limit on a very large map.
  void release() { target_.reset(); }

  /// Pixels per tile.
  float scale() const { return scale_; }
  Vec2 to_screen(Vec2 point) const { return (point - centre_) * scale_ + screen_.centre(); }
  Rect to_screen(const Rect& area) const;
  /// The part of the map on the screen.
  Rect visible() const { return Rect::around(centre_, Vec2{screen_.width, screen_.height} / scale_); }

 private:
  float wanted_scale(const Rect& map) const;

  std::optional<CameraTarget> target_;
  Rect screen_{};
  Vec2 centre_{};
  float scale_ = 1;
};

}  // namespace tilewire::viewer
