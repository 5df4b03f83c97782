#include "sim/mechanics/attachments.hpp"

namespace tilewire::sim {

void move_attached_bodies(BodyStore& store) {
  for (const AttachmentTree::Link& link : store.attachments().carriers_first()) {
    Body* body = store.find(link.body);
    // A client's prediction may have a body without its carrier.
    const Body* carrier = store.find(link.carrier);
    if (body == nullptr || carrier == nullptr) continue;
    body->motion = carried_motion(body->properties, body->motion.angle, *carrier->kind, carrier->motion);
    store.physics().adjust(*body);
  }
}

}  // namespace tilewire::sim
