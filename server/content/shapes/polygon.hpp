// Decomposes arbitrary polygons and polylines into the convex parts that Box2D accepts.
#pragma once

#include <span>

#include "sim/math/geometry.hpp"

namespace tilewire::content {

inline constexpr std::size_t max_outline_points = 2048;

/// Convex parts that cover a polygon, which may be concave, wind either way or cross itself. Slivers too thin
/// to collide with are left out, so the result is empty for a polygon with no area.
sim::Shape split_polygon(std::span<const Vec2> points);

/// One part for each segment of a polyline.
sim::Shape split_polyline(std::span<const Vec2> points);

}  // namespace tilewire::content
