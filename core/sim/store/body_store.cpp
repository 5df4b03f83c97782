#include "sim/store/body_store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/bodies/path.hpp"
#include "sim/store/step_values.hpp"

namespace tilewire::sim {
namespace {

/// A body that is deeper than this in a one-way surface came from below or from the side.
constexpr float one_way_depth = 0.06F;
/// Of a larger map, a step reads too little for all its tiles to be prefetched.
constexpr std::size_t max_hot_cells_per_body = 128;

bool passes(const Body& body, const Body& other) {
  return std::ranges::find(body.rollback.passing, other.id()) != body.rollback.passing.end();
}

}  // namespace

Body* BodyStore::find(BodyId id) const {
  const auto found = by_id_.find(id);
  return found != by_id_.end() ? found->second.get() : nullptr;
}

Body& BodyStore::spawn(BodyProperties properties, const Motion& motion) {
  constexpr std::size_t most = max_bodies + bodies_reserved_for_mode;
  if (properties.player == PlayerId::none && bodies_without_player_ >= most)
    throw Error(fmt::format("the match has too many bodies: it holds up to {} besides the players", most));
  properties.id = ids_.take();
  properties.born = tick_;
  Motion start = motion.rounded();
  if (properties.type == BodyType::fixed) start = {.position = start.position, .angle = start.angle};
  set_anchor(properties, start, def(), tick_);
  return add(properties, start);
}

Body& BodyStore::add(const BodyProperties& properties, const Motion& motion, bool ghost) {
  if (by_id_.empty()) {
    for (const TileClass& tile_class : def().classes) note_watched_categories(tile_class.filter);
  }
  Body& body = *(by_id_[properties.id] = std::make_unique<Body>());
  body = {.kind = &def().kinds[properties.kind],
          .properties = properties,
          .motion = motion,
          .ghost = ghost,
          .before = motion};
  all_.add(body);
  by_kind_[body.kind->name].add(body);
  if (!outlasts_rollback(properties)) rolled_back_.add(body);
  index(body);
  attachments_.set_carrier(body.id(), properties.carrier);
  joints_.set(body.id(), properties.joints);
  for (const Part& part : body.kind->parts) note_watched_categories(part.filter);
  copy_values_to_slots(body);
  physics_.add(body);
  mark_joints_stale(body);
  return body;
}

void BodyStore::mark_joints_stale(const Body& body) {
  if (!body.properties.joints.empty()) stale_joints_.insert(body.id());
  for (const BodyId owner : joints_.joined_to(body.id())) stale_joints_.insert(owner);
}

void BodyStore::connect_joints() {
  for (const BodyId id : stale_joints_) {
    Body* owner = find(id);
    if (owner == nullptr) continue;
    std::vector<std::pair<const Joint*, Body*>> joints;
    for (const Joint& joint : owner->properties.joints) {
      Body* other = find(joint.def.to);
      const bool has_both_ends = other != nullptr ? !other->ghost : joint.def.to == BodyId::none;
      if (has_both_ends && !owner->ghost && (owner->dynamic() || (other != nullptr && other->dynamic())))
        joints.emplace_back(&joint, other);
    }
    physics_.set_joints(*owner, joints);
  }
  stale_joints_.clear();
}

JointView BodyStore::view_of(const Body& owner, const Joint& joint) const {
  const Body* other = find(joint.def.to);
  return sim::view_of(joint, owner.id(), *owner.kind, owner.motion, other != nullptr ? other->kind : nullptr,
                      other != nullptr ? other->motion : Motion{});
}

void BodyStore::remove_joint(Body& owner, JointId joint) {
  BodyProperties properties = owner.properties;
  std::erase_if(properties.joints, [&](const Joint& each) { return each.id == joint; });
  set_properties(owner, properties);
}

void BodyStore::index(Body& body) {
  const BodyProperties& properties = body.properties;
  if (properties.player == PlayerId::none) ++bodies_without_player_;
  if (body.kind->lifetime) expiries_.emplace(properties.born + *body.kind->lifetime, body.id());
  note_watched_categories(properties.filter);
  activate(body);
}

void BodyStore::unindex(const Body& body) {
  if (body.properties.player == PlayerId::none) --bodies_without_player_;
  if (body.kind->lifetime) expiries_.erase({body.properties.born + *body.kind->lifetime, body.id()});
}

void BodyStore::remove(Body& body) {
  physics_.remove(body);
  unindex(body);
  attachments_.set_carrier(body.id(), BodyId::none);
  joints_.set(body.id(), {});
  for (BodyList* list : {&all_, &by_kind_[body.kind->name], &rolled_back_, &active_}) list->note_departure();
  removed_.push_back(std::move(by_id_.extract(body.id()).mapped()));
  // This looks at every body, so it waits until there are as many to free.
  if (removed_.size() > by_id_.size()) free_removed_bodies();
}

void BodyStore::free_removed_bodies() {
  for (const BodyList* list : {&all_, &rolled_back_, &active_}) list->sorted();
  for (const auto& [name, list] : by_kind_) list.sorted();
  removed_.clear();
}

void BodyStore::place(Body& body, const Motion& motion) {
  body.disturbed = true;
  activate(body);
  physics_.place(body, motion);
}

void BodyStore::set_properties(Body& body, const BodyProperties& properties) {
  if (properties == body.properties) return;
  const bool rebuild =
      properties.type != body.properties.type || properties.carrier != body.properties.carrier;
  const bool rejoin = properties.joints != body.properties.joints;
  const bool refilter = rejoin || properties.filter != body.properties.filter;
  const bool has_new_values =
      !body.kind->controller.shared_slots.empty() && properties.values != body.properties.values;
  if (outlasts_rollback(properties) != outlasts_rollback(body.properties)) {
    rolled_back_.add(body);
    rolled_back_.note_departure();
  }
  attachments_.set_carrier(body.id(), properties.carrier);
  unindex(body);
  body.properties = properties;
  ++body.revision;
  index(body);
  if (has_new_values) copy_values_to_slots(body);
  if (rejoin) {
    joints_.set(body.id(), body.properties.joints);
    stale_joints_.insert(body.id());
  }
  if (rebuild) {
    physics_.remove(body);
    physics_.add(body);
    mark_joints_stale(body);
  }
  if (rebuild || refilter) {
    physics_.refilter(body);
    body.disturbed = true;
  }
}

BodyState BodyStore::state_of(const Body& body, bool with_ammo) {
  return {body.id(), body.motion.rounded(), body.rollback, Physics::solver_state(body),
          with_ammo ? ammo_of(body) : std::vector<double>()};
}

Body& BodyStore::restore(const BodyProperties& properties, const BodyState& state) {
  Body* found = find(state.id);
  // Only a faulty server uses an id again, for another kind.
  if (found != nullptr && found->properties.kind != properties.kind) remove(*std::exchange(found, nullptr));
  Body& body = found != nullptr ? *found : add(properties, state.motion);
  set_properties(body, properties);
  if (!is_anchored(*body.kind, properties) || body.motion != state.motion) place(body, state.motion);
  body = {.kind = body.kind,
          .properties = std::move(body.properties),
          .motion = state.motion,
          .rollback = state.rollback,
          .revision = body.revision,
          .active_ticks = body.active_ticks,
          .before = state.motion,
          .disturbed = body.disturbed,
          .proxy = body.proxy};
  copy_slots_to_values(body);
  set_ammo(body, state.ammo);
  activate(body);
  return body;
}

void BodyStore::set_tile(const TileChange& change) {
  tiles_.set(change);
  const Rect area = tiles_.reach_of(change.place);
  physics_.tiles_changed(area);
  physics_.near(grown(area, 0.1F), near_);
  for (Body* body : near_) {
    body->disturbed = true;
    activate(*body);
  }
}

void BodyStore::mark_expired_bodies() {
  for (const auto& [end, id] : expiries_) {
    if (end > tick_) return;
    Body& body = *find(id);
    if (!body.pending_removal) body.pending_removal = Removal::expired;
    activate(body);
  }
}

void BodyStore::note_watched_categories(const Filter& filter) {
  watched_categories_ |= filter.removed_by.bits() | (filter.asks ? filter.contacts.bits() : 0);
}

bool BodyStore::watched(const Body& body) const {
  const auto is_watched = [&](const Filter& filter) {
    return (filter.category & watched_categories_) != 0 || (filter.asks && filter.contacts != Mask{}) ||
           filter.removed_by != Mask{};
  };
  return is_watched(body.properties.filter) ||
         std::ranges::any_of(body.kind->parts, is_watched, &Part::filter);
}

bool BodyStore::blocks_unless_vetoed(const SolverContact& contact) const {
  const Body& body = *contact.body;
  const Body* other = contact.other.body;
  if (!relation(body, contact.other, contact.part).collides) return false;
  if (other != nullptr && (passes(body, *other) || passes(*other, body))) return false;
  const auto lands = [&](const Body& upper, Vec2 up) {
    return contact.separation > -one_way_depth && faces_up(up) && upper.rollback.dropping == 0;
  };
  if (contact.other.material(def()).one_way && !lands(body, -contact.normal)) return false;
  // A one-way body that falls still lands on what is below it.
  const bool carries = contact.own_material().one_way && other != nullptr && other->dynamic();
  return !carries || lands(*other, contact.normal);
}

bool BodyStore::vetoed(const SolverContact& contact) const {
  if (contact.other.body == nullptr) return false;
  const auto objects = [&](const SolverContact& from) {
    const Veto& veto = compiled().veto(from.body->properties.kind);
    if (!veto || !blocks_unless_vetoed(from)) return false;
    bool lets_pass = false;
    run_step_code(from.body->kind->veto_script.has_value(),
                  [&] { lets_pass = veto(StepBody(*from.body), StepBody(*from.other.body), from.normal); });
    return lets_pass;
  };
  return objects(contact) || objects(contact.reversed());
}

bool BodyStore::is_solid(const SolverContact& contact) const {
  return blocks_unless_vetoed(contact) && !vetoed(contact);
}

void BodyStore::list_hot_memory(std::vector<MemoryRange>& out) const {
  for (const Body* body : active()) {
    out.push_back(MemoryRange::of(*body));
    out.push_back(MemoryRange::of(*by_id_.find(body->id())));
  }
  physics_.list_hot_memory(out);
  const Map& map = def().map;
  if (map.cell_count() * map.layers.size() > active().size() * max_hot_cells_per_body) return;
  for (const TileLayer& layer : map.layers) {
    out.push_back(MemoryRange::of_items(layer.classes));
    out.push_back(MemoryRange::of_items(layer.gids));
  }
}

const std::vector<SolverContact>& BodyStore::solid_contacts(Body& body, Vec2 shift) {
  physics_.find_contacts(body, shift, contacts_);
  std::erase_if(contacts_, [&](const SolverContact& contact) { return !is_solid(contact); });
  return contacts_;
}

}  // namespace tilewire::sim
