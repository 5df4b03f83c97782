#include "sim/movement/attachments.hpp"

namespace tilewire::sim {

void move_attached_bodies(BodyStore& store) {
  for (const auto& body : store.bodies()) {
    const BodyProperties& properties = body->properties;
    const Body* carrier = properties.carrier == BodyId::none ? nullptr : store.find(properties.carrier);
    if (carrier == nullptr) continue;
    body->motion = {carrier->motion.position + properties.carry_offset, carrier->motion.velocity,
                    body->motion.angle};
    store.physics().adjust(*body);
  }
}

}  // namespace tilewire::sim
