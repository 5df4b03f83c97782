#include "match/game/queries.hpp"

namespace tilewire::match {

std::vector<BodyId> find_overlapping(const sim::BodyStore& store, const sim::Convex& shape,
                                     const sim::QueryFilter& filter) {
  std::vector<sim::Body*> near;
  store.physics().near(sim::bounds(shape), near);
  std::vector<BodyId> found;
  for (sim::Body* body : near) {
    bool overlaps = false;
    for_each_piece(*body->kind, body->motion, [&](sim::PartIndex part, const sim::Convex& piece) {
      overlaps =
          overlaps || (filter.finds(store, {.body = body, .part = part}) && sim::intersect(shape, piece));
    });
    if (overlaps) found.push_back(body->id());
  }
  return found;
}

}  // namespace tilewire::match
