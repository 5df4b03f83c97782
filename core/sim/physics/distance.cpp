// The distance between two convex shapes, by Box2D's GJK algorithm.
#include <box2d/b2_distance.h>

#include <array>

#include "sim/math/geometry.hpp"

namespace tilewire::sim {

Vec2 shortest_vector(const Convex& a, const Convex& b) {
  std::array<std::array<b2Vec2, max_convex_points>, 2> points{};
  for (std::size_t i = 0; i < a.count; ++i) points[0][i] = {a.storage[i].x, a.storage[i].y};
  for (std::size_t i = 0; i < b.count; ++i) points[1][i] = {b.storage[i].x, b.storage[i].y};
  b2DistanceInput input{};
  input.proxyA.Set(points[0].data(), static_cast<int>(a.count), 0);
  input.proxyB.Set(points[1].data(), static_cast<int>(b.count), 0);
  input.transformA.SetIdentity();
  input.transformB.SetIdentity();
  b2SimplexCache cache{};
  b2DistanceOutput output{};
  b2Distance(&output, &cache, &input);
  return {output.pointB.x - output.pointA.x, output.pointB.y - output.pointA.y};
}

}  // namespace tilewire::sim
