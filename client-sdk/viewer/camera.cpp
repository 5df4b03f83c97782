#include "camera.hpp"

#include <algorithm>

namespace tilewire::viewer {
namespace {

/// A map is small if it fits a screen that is this many tiles high.
constexpr float small_map_rows = 40;
constexpr float following_rows = 24;
/// The rows of tiles that a platformer's camera shows at the bottom of the map, and at the top.
constexpr float low_rows = 18;
constexpr float high_rows = 30;
/// The most rows that the camera shows when it follows nobody.
constexpr float overview_rows = 120;
/// Smoothing time constants: the remaining distance shrinks to about a third in this time. Zooming is slower,
/// so that the view does not zoom in and out with every jump.
constexpr double pan_seconds = 0.12;
constexpr double zoom_seconds = 0.5;

/// Keeps the view within the map along one axis, or centres the map if there is room to spare.
float clamp_to_map(float centre, float seen, float start, float extent) {
  const float slack = std::max(0.0F, extent - seen) / 2;
  return std::clamp(centre, start + extent / 2 - slack, start + extent / 2 + slack);
}

float share_covered(Seconds elapsed, double seconds) {
  return static_cast<float>(1 - std::exp(-elapsed.count() / seconds));
}

}  // namespace

float Camera::wanted_scale(const Rect& map) const {
  const float exact_fit = std::min(screen_.width / map.width, screen_.height / map.height);
  // With a whole number of pixels per tile, all tiles are drawn at the same size.
  const float fit = exact_fit >= 1 ? std::floor(exact_fit) : exact_fit;
  if (!target_) return std::max(fit, screen_.height / overview_rows);
  if (target_->side_on) {
    const float climbed = std::clamp((map.bottom() - target_->position.y) / map.height, 0.0F, 1.0F);
    return std::max(fit, screen_.height / std::lerp(low_rows, high_rows, climbed));
  }
  return exact_fit >= screen_.height / small_map_rows ? fit : screen_.height / following_rows;
}

void Camera::update(const Rect& map, const Rect& screen, const std::optional<CameraTarget>& target,
                    Seconds elapsed) {
  const bool cuts = screen != screen_ || !target_;
  screen_ = screen;
  if (target) target_ = target;
  const Vec2 focus = target_ ? target_->position : map.centre();
  scale_ = std::lerp(scale_, wanted_scale(map), cuts ? 1 : share_covered(elapsed, zoom_seconds));
  centre_ = cuts ? focus : centre_ + (focus - centre_) * share_covered(elapsed, pan_seconds);
  centre_ = {clamp_to_map(centre_.x, screen.width / scale_, map.x, map.width),
             clamp_to_map(centre_.y, screen.height / scale_, map.y, map.height)};
}

Rect Camera::to_screen(const Rect& area) const {
  const Vec2 corner = to_screen(Vec2{area.x, area.y});
  return {corner.x, corner.y, area.width * scale_, area.height * scale_};
}

}  // namespace tilewire::viewer
