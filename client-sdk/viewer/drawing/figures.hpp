// The line drawings for joints, swings and surfaces. The web player draws the same joints and surfaces.
#pragma once

#include <vector>

#include "drawing/colours.hpp"
#include "tilewire/art.hpp"

namespace tilewire::viewer {

/// Polylines, in map coordinates.
using Figure = std::vector<std::vector<Vec2>>;

struct Mark {
  Figure figure{};
  Colour colour{};
};

/// A line for a rope, a zigzag for a spring, a ring for a hinge, a cross for a weld, and for a slider a
/// square with a line to its anchor.
Figure joint_figure(const JointView& joint);
/// The rim of a swing whose middle is at `angle`.
Figure swing_figure(Vec2 centre, float angle, const Swing& swing);
/// One mark in the middle of the area for each thing that the surface changes.
std::vector<Mark> surface_marks(const Surface& surface, const Rect& area);

}  // namespace tilewire::viewer
