#include "sim/world.hpp"

#include <algorithm>
#include <utility>

#include "sim/contacts/pass_through.hpp"
#include "sim/math/units.hpp"
#include "sim/mechanics/attachments.hpp"
#include "sim/mechanics/belts.hpp"
#include "sim/mechanics/platforms.hpp"
#include "sim/mechanics/rounding.hpp"
#include "sim/movement/impulses.hpp"
#include "sim/movement/terrain.hpp"
#include "sim/store/step_values.hpp"

namespace tilewire::sim {
namespace {

bool has_left_map(const Body& body, const WorldDef& def) {
  if (!in_world(body.motion.position)) return true;
  const Rect map = def.map.bounds();
  const Rect own = body.bounds();
  const auto open = [&](Side side) { return def.edges[side] == Edge::open; };
  return (open(left_side) && own.right() < map.x) || (open(right_side) && own.x > map.right()) ||
         (open(top_side) && own.bottom() < map.y) || (open(bottom_side) && own.y > map.bottom());
}

/// Box2D goes on moving a body after the contact that removes it. It must not hit anything on that way.
bool is_past_its_removal(const Body* body) {
  return body != nullptr && body->pending_removal && body->motion.position != body->removal_position;
}

bool has_travelled(const Body* body) {
  return body != nullptr && body->motion.position != body->before.position;
}

/// On the server this only counts down, because each tick's own input replaces both commands.
void advance_command(RollbackState& state) {
  if (state.next_command.ticks == 0 || --state.next_command.ticks > 0) return;
  const Buttons held = state.command.held;
  state.command = std::exchange(state.next_command, {}).command;
  state.command.pressed = state.command.held & ~held;
}

/// Whether the step has work to do for this body even while it stands still.
bool is_always_active(const Body& body) {
  return body.driven() || !body.kind->weapons.empty() || follows_path(body) ||
         body.properties.carrier != BodyId::none || !body.rollback.passing.empty() || body.pending_removal;
}

}  // namespace

World::World(std::shared_ptr<const CompiledWorld> compiled, const Options& options)
    : store_(std::move(compiled), options.ids),
      touches_(store_),
      weapons_(options.only_shooter),
      hooks_{.is_solid = [this](const SolverContact& contact) { return on_solver_contact(contact); },
             .wants_impulses = [this, wanted = options.measures_impulses](
                                   const Body& body) { return wanted && store_.watched(body); },
             .on_impulse = [this](Body& body, PartIndex part, const Obstacle& other,
                                  float impulse) { touches_.add_impulse(body, part, other, impulse); },
             .on_woken = [this](Body& body) { store_.activate(body); }} {}

void World::step() {
  store_.set_tick(tick() + 1);
  store_.physics().begin_tick();
  store_.connect_joints();
  begin_tick();

  steer_platforms(store_);
  run_controllers();
  weapons_.step(store_);
  carry_on_belts(store_);
  touches_.sample_before_step();
  separation_.keep_apart(store_, touches_);

  springs_.clear();
  shoves_.clear();
  store_.physics().step(hooks_);

  springs_.launch(store_);
  round_motion(store_);
  shoves_.keep_out_of_walls(store_);
  finish_following_terrain(store_);
  move_attached_bodies(store_);
  end_finished_passes(store_);
  touches_.sample_after_step();
  for (const auto& [body, shot] : touches_.struck()) knock_back(store_, *body, *shot);
  break_overloaded_joints();
  finish_tick();
}

void World::restore(const WorldState& state) {
  store_.set_tick(state.tick);
  for (Body* body : store_.active()) body->pending_removal.reset();
  pending_removals_.clear();
  for (Body* body : std::vector(store_.rollback_bodies())) {
    const auto id_of = [](const WorldState::Entry& entry) { return entry.state.id; };
    if (!std::ranges::binary_search(state.bodies, body->id(), {}, id_of)) store_.remove(*body);
  }
  std::vector<std::pair<Body*, const SolverState*>> restored;
  restored.reserve(state.bodies.size());
  for (const WorldState::Entry& entry : state.bodies)
    restored.emplace_back(&store_.restore(*entry.properties, entry.state), &entry.state.solver);
  store_.connect_joints();
  store_.physics().restore(restored);
}

void World::begin_tick() {
  for (Body* body : store_.active()) {
    body->before = body->motion;
    advance_command(body->rollback);
    if (body->properties.frozen_at(tick())) body->rollback.command = {};
    body->pressed = std::exchange(body->rollback.command.pressed, 0);
  }
}

void World::run_controllers() {
  for (Body* body : store_.active()) {
    if (!body->driven()) continue;
    DrivenBody driven(*body, store_);
    store_.run_step_code(body->kind->move->script.has_value(),
                         [&] { store_.compiled().controller(body->properties.kind)->drive(driven); });
    fade_knockback(*body);
    copy_slots_to_values(*body);
    if (body->following) begin_following_terrain(store_, *body);
    store_.physics().push(*body);
  }
}

bool World::on_solver_contact(const SolverContact& contact) {
  Body& body = *contact.body;
  const Body* other = contact.other.body;
  if (is_past_its_removal(&body) || is_past_its_removal(other)) return false;
  start_passing_if_vetoed(store_, contact);
  // If neither body has moved yet, this contact was already sampled at the end of the last tick.
  if (has_travelled(&body) || has_travelled(other)) {
    touches_.sample_pair(body, contact.other);
    // That may have found something which removed one of them on its way here.
    if (is_past_its_removal(&body) || is_past_its_removal(other)) return false;
  }
  if (!store_.is_solid(contact) || (other != nullptr && separation_.is_separating(body, *other)))
    return false;
  check_for_launch(contact, def());
  springs_.on_contact(contact, def());
  shoves_.on_contact(contact);
  return true;
}

void World::break_overloaded_joints() {
  broken_joints_.clear();
  std::vector<std::pair<Body*, JointId>> overloaded;
  store_.physics().find_overloaded_joints(overloaded);
  for (const auto& [owner, id] : overloaded) {
    broken_joints_.push_back(
        store_.view_of(*owner, *std::ranges::find(owner->properties.joints, id, &Joint::id)));
    store_.remove_joint(*owner, id);
  }
}

void World::finish_tick() {
  pending_removals_.clear();
  store_.mark_expired_bodies();
  for (Body* body : store_.active()) {
    if (!body->pending_removal && body->moved() && !follows_path(*body) && has_left_map(*body, def()))
      body->pending_removal = Removal::left_map;
    if (body->pending_removal) pending_removals_.push_back(body->id());
    if (body->rollback.dropping > 0) --body->rollback.dropping;
    body->changed = std::exchange(body->disturbed, false) || body->moved();
    if (body->changed || body->motion != body->before || is_always_active(*body)) {
      store_.activate(*body);
    } else {
      store_.note_idle_tick(*body);
    }
  }
}

}  // namespace tilewire::sim
