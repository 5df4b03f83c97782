// The two places where Tilewire relies on how Box2D 2.4 works inside, and not only on its public API. Both
// are for speed. Check them when Box2D is upgraded.
#pragma once

#include <box2d/b2_body.h>
#include <box2d/b2_world.h>
#include <vector>

#include "base/prefetch.hpp"

namespace tilewire::sim {

/// Moves a body by a tiny distance without updating the broad phase. The body's centre of mass must be its
/// origin.
///
/// `b2Body::SetTransform` would repeat the step's work in the broad phase for every moving body in every
/// tick. That is not needed, because the bounding boxes there have a margin that is much larger than this
/// distance.
void overwrite_position(b2Body& body, b2Vec2 position);

/// Appends the memory that the next step will probably read. A wrong guess only costs time.
void list_hot_memory(b2World& world, std::vector<MemoryRange>& out);

}  // namespace tilewire::sim
