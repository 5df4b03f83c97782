#include "drawing/figures.hpp"

namespace tilewire::viewer {
namespace {

// In tiles.
constexpr float pin_radius = 0.16F;
constexpr float coil_radius = 0.14F;
constexpr float least_mark_size = 0.6F;

constexpr int spring_corners = 12;
constexpr float arc_step_degrees = 15;

/// Takes a figure that is drawn around the origin to its place. `axis` is what (1, 0) becomes.
Figure placed(Figure figure, Vec2 centre, Vec2 axis) {
  for (std::vector<Vec2>& line : figure) {
    for (Vec2& point : line) point = centre + axis * point.x + Vec2{-axis.y, axis.x} * point.y;
  }
  return figure;
}

std::vector<Vec2> zigzag(Vec2 from, Vec2 to) {
  const Vec2 side = unit({from.y - to.y, to.x - from.x}) * coil_radius;
  std::vector<Vec2> points{from};
  for (int i = 0; i < spring_corners; ++i) {
    const float share = (static_cast<float>(i) + 0.5F) / spring_corners;
    points.push_back(from + (to - from) * share + side * (i % 2 == 0 ? 1.0F : -1.0F));
  }
  points.push_back(to);
  return points;
}

}  // namespace

Figure joint_figure(const JointView& joint) {
  Figure figure;
  switch (joint.type) {
    case JointType::rope: break;
    case JointType::spring: return {zigzag(joint.at, joint.anchor)};
    case JointType::hinge: figure = swing_figure({}, 0, {360, 1}); break;
    case JointType::slider: figure = {{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}}; break;
    case JointType::weld: figure = {{{-1, -1}, {1, 1}}, {{-1, 1}, {1, -1}}}; break;
  }
  figure = placed(std::move(figure), joint.at, {pin_radius, 0});
  figure.push_back({joint.at, joint.anchor});
  return figure;
}

Figure swing_figure(Vec2 centre, float angle, const Swing& swing) {
  const int steps = std::max(1, static_cast<int>(std::ceil(swing.arc / arc_step_degrees)));
  std::vector<Vec2> points;
  for (int i = 0; i <= steps; ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(steps);
    points.push_back(centre + direction(angle + swing.arc * (share - 0.5F)) * swing.reach);
  }
  return {points};
}

std::vector<Mark> surface_marks(const Surface& surface, const Rect& area) {
  const float half = std::clamp(std::min(area.width, area.height), least_mark_size, 1.0F) / 2;
  std::vector<Mark> marks;
  const auto add = [&](Colour colour, Figure figure, Vec2 heading = {1, 0}) {
    marks.push_back({placed(std::move(figure), area.centre(), heading * half), colour});
  };
  if (surface.grip < 1) add(blue, {{{-0.6F, 0.2F}, {0.2F, -0.6F}}, {{-0.2F, 0.6F}, {0.6F, -0.2F}}});
  if (surface.speed < 1)
    add(orange, {{{-0.6F, 0.15F}, {-0.3F, -0.15F}, {0, 0.15F}, {0.3F, -0.15F}, {0.6F, 0.15F}}});
  if (surface.speed > 1 || surface.grip > 1) add(green, {{{-0.5F, 0}, {0.5F, 0}}, {{0, -0.5F}, {0, 0.5F}}});
  if (surface.push != Vec2{})
    add(yellow, {{{-0.6F, 0}, {0.6F, 0}}, {{0.2F, -0.4F}, {0.6F, 0}, {0.2F, 0.4F}}}, unit(surface.push));
  if (surface.climb) {
    add(white, {{{-0.4F, -1}, {-0.4F, 1}},
                {{0.4F, -1}, {0.4F, 1}},
                {{-0.4F, -0.5F}, {0.4F, -0.5F}},
                {{-0.4F, 0.5F}, {0.4F, 0.5F}}});
  }
  return marks;
}

}  // namespace tilewire::viewer
