// Overlap queries that respect the collision filters.
#pragma once

#include <vector>

#include "sim/store/ray_cast.hpp"

namespace tilewire::match {

std::vector<BodyId> find_overlapping(const sim::BodyStore& store, const sim::Convex& shape,
                                     const sim::QueryFilter& filter);

}  // namespace tilewire::match
