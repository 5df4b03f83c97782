// The authoritative world. It adds to the shared step what only the server needs: contact events, riders and
// crushed bodies, and the changes that a mode makes between steps.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/contacts/contact_tracker.hpp"
#include "sim/mechanics/platforms.hpp"
#include "sim/world.hpp"

namespace tilewire::sim {

class ServerWorld {
 public:
  explicit ServerWorld(std::shared_ptr<const CompiledWorld> compiled) : world_(std::move(compiled), {}) {}
  /// An empty world that goes on from the tick and the body ids of an earlier one.
  ServerWorld(std::shared_ptr<const CompiledWorld> compiled, const ServerWorld& earlier)
      : ServerWorld(std::move(compiled)) {
    world_.store().continue_from(earlier.store());
    last_joint_ = earlier.last_joint_;
  }

  /// Advances by one tick.
  void step();

  const BodyStore& store() const { return world_.store(); }
  const WorldDef& def() const { return world_.def(); }
  Tick tick() const { return world_.tick(); }
  const ContactTracker& contacts() const { return contacts_; }

  // The results of the last step.

  /// The next contact event. Take them all before the next step.
  std::optional<ContactEvent> next_contact() { return contacts_.next(); }
  const std::vector<FiredRay>& rays() const { return world_.rays(); }
  std::size_t refused_shots() const { return world_.refused_shots(); }
  const std::vector<BodyId>& pending_removals() const { return world_.pending_removals(); }
  const std::vector<TileChange>& broken_tiles() const { return world_.broken_tiles(); }
  const std::vector<JointView>& broken_joints() const { return world_.broken_joints(); }
  const std::vector<BodyId>& crushed() const { return platforms_.crushed(); }

  // Changes between steps. Each one ends the contacts that it breaks. The body must exist.

  BodyId spawn(BodyProperties properties, const Motion& motion);
  /// Detaches the bodies that it carries, and removes the joints that end at it.
  void remove(BodyId id);
  void teleport(BodyId id, Vec2 position);
  void set_motion(BodyId id, const Motion& motion);
  /// It also ends the body's knockback.
  void set_velocity(BodyId id, Vec2 velocity);
  void set_properties(BodyId id, BodyProperties properties);
  void apply_impulse(BodyId id, Vec2 impulse);
  /// Makes a joint from where its two bodies are now. The definition must be valid, and the body have room.
  JointId add_joint(BodyId id, const JointDef& def);
  void remove_joint(BodyId owner, JointId joint) { world_.store().remove_joint(body(owner), joint); }
  /// Has the body's properties sent to clients again, although they have not changed.
  void resend_properties(BodyId id) { ++activated(id).revision; }
  /// Sets the body's input for the following steps.
  void set_command(BodyId id, const Command& command, const NextCommand& next = {}) {
    RollbackState& state = activated(id).rollback;
    state.command = command;
    state.next_command = next;
  }
  void set_tile(const TileChange& change);
  /// See `Physics::start_recycling`.
  void start_recycling() { world_.store().physics().start_recycling(); }
  void finish_recycling() { world_.store().physics().finish_recycling(); }

 private:
  Body& body(BodyId id);
  Body& activated(BodyId id);
  void end_contacts_of(BodyId id);
  void knock_back_pierced_bodies();

  World world_;
  ContactTracker contacts_;
  Platforms platforms_;
  std::uint32_t last_joint_ = 0;
};

}  // namespace tilewire::sim
