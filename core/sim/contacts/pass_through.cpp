#include "sim/contacts/pass_through.hpp"

#include "sim/contacts/touch_finder.hpp"

namespace tilewire::sim {
namespace {

void start_passing(Body& body, const Body& other) {
  if (body.dynamic() && body.rollback.passing.size() < max_passing)
    body.rollback.passing.push_back(other.id());
}

bool are_apart(const Body& a, const Body& b) {
  bool apart = true;
  for_each_part_pair(a, b, [&](PartIndex part_a, PartIndex part_b) {
    apart = apart && gap(a, part_a, b, part_b).distance > parting_distance;
  });
  return apart;
}

}  // namespace

void start_passing_if_vetoed(const BodyStore& store, const SolverContact& contact) {
  if (!store.vetoed(contact)) return;
  start_passing(*contact.body, *contact.other.body);
  start_passing(*contact.other.body, *contact.body);
}

void end_finished_passes(BodyStore& store) {
  for (Body* body : store.active()) {
    std::erase_if(body->rollback.passing, [&](BodyId id) {
      const Body* other = store.find(id);
      return other == nullptr || are_apart(*body, *other);
    });
  }
}

}  // namespace tilewire::sim
