#include "sim/physics/body_store.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/bodies/path.hpp"

namespace tilewire::sim {
namespace {

/// A body that is deeper than this in a one-way surface came from below or from the side.
constexpr float one_way_depth = 0.06F;

constexpr auto id_of = [](const std::unique_ptr<Body>& body) { return body->id(); };

bool passes(const Body& body, const Body& other) {
  return std::ranges::find(body.rollback.passing, other.id()) != body.rollback.passing.end();
}

}  // namespace

Body* BodyStore::find(BodyId id) const {
  const auto found = by_id_.find(id);
  return found != by_id_.end() ? found->second : nullptr;
}

void BodyStore::tidy_list() const {
  std::erase_if(bodies_, [](const std::unique_ptr<Body>& body) { return body->proxy == nullptr; });
  const auto added = std::ranges::is_sorted_until(bodies_, {}, id_of);
  std::ranges::sort(added, bodies_.end(), {}, id_of);
  std::ranges::inplace_merge(bodies_, added, {}, id_of);
  list_is_tidy_ = true;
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
  if (!bodies_.empty() && properties.id < bodies_.back()->id()) list_is_tidy_ = false;
  Body& body = *bodies_.emplace_back(std::make_unique<Body>());
  body = {.kind = &def().kinds[properties.kind],
          .properties = properties,
          .motion = motion,
          .ghost = ghost,
          .before = motion};
  by_id_[body.id()] = &body;
  if (properties.player == PlayerId::none) ++bodies_without_player_;
  attachments_.set_carrier(body.id(), properties.carrier);
  note_watched_categories(properties.filter);
  physics_.add(body);
  return body;
}

void BodyStore::remove(Body& body) {
  take_out(body);
  // A mode may add and remove any number of bodies in one tick, and their memory must not pile up.
  if (bodies_.size() > 2 * by_id_.size()) tidy_list();
}

void BodyStore::take_out(Body& body) {
  physics_.remove(body);
  by_id_.erase(body.id());
  if (body.properties.player == PlayerId::none) --bodies_without_player_;
  attachments_.set_carrier(body.id(), BodyId::none);
  list_is_tidy_ = false;
}

void BodyStore::place(Body& body, const Motion& motion) {
  body.motion = motion;
  body.disturbed = true;
  physics_.place(body);
}

void BodyStore::set_properties(Body& body, const BodyProperties& properties) {
  if (properties == body.properties) return;
  const bool rebuild =
      properties.type != body.properties.type || properties.carrier != body.properties.carrier;
  const bool refilter = properties.filter != body.properties.filter;
  if (body.properties.player == PlayerId::none) --bodies_without_player_;
  if (properties.player == PlayerId::none) ++bodies_without_player_;
  attachments_.set_carrier(body.id(), properties.carrier);
  body.properties = properties;
  ++body.revision;
  note_watched_categories(properties.filter);
  if (rebuild) {
    physics_.remove(body);
    physics_.add(body);
  }
  if (rebuild || refilter) {
    physics_.refilter(body);
    body.disturbed = true;
  }
}

void BodyStore::restore(const BodyProperties& properties, const BodyState& state) {
  Body* found = find(state.id);
  Body& body = found != nullptr ? *found : add(properties, state.motion);
  set_properties(body, properties);
  if (!is_anchored(*body.kind, properties) || body.motion != state.motion) place(body, state.motion);
  body = {.kind = body.kind,
          .properties = std::move(body.properties),
          .motion = state.motion,
          .rollback = state.rollback,
          .revision = body.revision,
          .before = state.motion,
          .disturbed = body.disturbed,
          .proxy = body.proxy};
}

void BodyStore::set_tile(const TileChange& change) {
  tiles_.set(change);
  const Rect area = tiles_.reach_of(change.place);
  physics_.tiles_changed(area);
  physics_.near(grown(area, 0.1F), near_);
  for (Body* body : near_) body->disturbed = true;
}

void BodyStore::note_watched_categories(const Filter& filter) {
  watched_categories_ |= filter.removed_by.bits() | (filter.asks ? filter.contacts.bits() : 0);
}

bool BodyStore::watched(const Body& body) const {
  const Filter& filter = body.properties.filter;
  return (filter.category & watched_categories_) != 0 || (filter.asks && filter.contacts != Mask{}) ||
         filter.removed_by != Mask{};
}

bool BodyStore::blocks_unless_vetoed(const SolverContact& contact) const {
  const Body& body = *contact.body;
  const Body* other = contact.other.body;
  if (!relation(body, contact.other).collides) return false;
  if (other != nullptr && (passes(body, *other) || passes(*other, body))) return false;
  const bool shallow = contact.separation > -one_way_depth;
  if (contact.other.surface(def()).one_way && !(shallow && faces_up(-contact.normal))) return false;
  // A one-way body that falls still lands on what is below it.
  const bool carries = body.kind->surface.one_way && contact.other.dynamic();
  return !carries || (shallow && faces_up(contact.normal));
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

const std::vector<SolverContact>& BodyStore::solid_contacts(Body& body, Vec2 shift) {
  physics_.find_contacts(body, shift, contacts_);
  std::erase_if(contacts_, [&](const SolverContact& contact) { return !is_solid(contact); });
  return contacts_;
}

}  // namespace tilewire::sim
