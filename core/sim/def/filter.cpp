#include "sim/def/filter.hpp"

namespace tilewire::sim {
namespace {

bool collide(const Filter& a, const Filter& b, bool ally) {
  if (a.sensor || b.sensor) return false;
  if (a.team_group && b.team_group && ally) return false;
  if (!a.team_group && !b.team_group && a.group != 0 && a.group == b.group) return a.group > 0;
  return a.collides.meets(b.category, ally) && b.collides.meets(a.category, ally);
}

}  // namespace

Relation relate(const Filter& a, const Filter& b) {
  const bool ally = allied(a.team, b.team);
  return {
      .collides = collide(a, b, ally),
      .reports =
          (a.asks || b.asks) && a.contacts.meets(b.category, ally) && b.contacts.meets(a.category, ally),
      .removes_a = a.removed_by.meets(b.category, ally),
      .removes_b = b.removed_by.meets(a.category, ally),
  };
}

Relation relate_to_edge(const Filter& a) {
  return {.collides = true, .reports = a.contacts.edge, .removes_a = a.removed_by.edge};
}

}  // namespace tilewire::sim
