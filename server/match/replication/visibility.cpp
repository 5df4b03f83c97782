#include "match/replication/visibility.hpp"

#include "net/codec/event_codec.hpp"

namespace tilewire::match {
namespace {

constexpr float spotting_distance = 3;
constexpr double firing_reveals_seconds = 1;

bool spots(Vec2 from, const Rect& target) { return length(from - target.centre()) <= spotting_distance; }

bool has_eyes(const sim::Body& body) { return body.kind->move || body.properties.player != PlayerId::none; }

bool may_see(Audience audience, const sim::BodyProperties& properties, const Viewer& viewer) {
  const bool own = viewer.player != PlayerId::none &&
                   (properties.player == viewer.player || properties.owner == viewer.player);
  return audience == Audience::everyone || own ||
         (audience == Audience::team && sim::allied(properties.filter.team, viewer.team));
}

}  // namespace

Visibility Visibility::of(const sim::Body& body, const sim::BodyStore& store) {
  const sim::Body* root = &body;
  while (root->properties.carrier != BodyId::none) root = store.find(root->properties.carrier);
  return of_root(*root, store);
}

Visibility Visibility::of_root(const sim::Body& body, const sim::BodyStore& store) {
  Visibility visibility{
      body.bounds(),
      body.properties.player != PlayerId::none ? body.properties.player : body.properties.owner,
      body.properties.filter.team};
  const sim::ClassSet concealing = store.compiled().concealing();
  if (concealing == 0) return visibility;
  const bool just_fired =
      body.last_fired && store.tick() - *body.last_fired < store.def().ticks(firing_reveals_seconds);
  visibility.concealed = !just_fired && store.tiles().covered(visibility.bounds, concealing);
  if (!visibility.concealed) return visibility;

  thread_local std::vector<sim::Body*> near;
  store.physics().near(sim::grown(visibility.bounds, spotting_distance), near);
  for (const sim::Body* other : near) {
    if (has_eyes(*other) && spots(other->motion.position, visibility.bounds))
      visibility.spotted_by |= std::uint64_t{1} << number(other->properties.filter.team);
  }
  return visibility;
}

bool Visibility::seen_by(const Viewer& viewer, std::optional<float> view_range, float slack) const {
  if (owner != PlayerId::none && owner == viewer.player) return true;
  if (view_range && viewer.player != PlayerId::none) {
    if (!viewer.place || sim::distance(Rect::around(*viewer.place, {}), bounds) > *view_range + slack)
      return false;
  }
  if (!concealed || viewer.sees_concealed || sim::allied(team, viewer.team)) return true;
  if (viewer.team != Team::none) return (spotted_by >> number(viewer.team) & 1) != 0;
  return viewer.body != BodyId::none && viewer.place && spots(*viewer.place, bounds);
}

const std::vector<sim::Body*>& bodies_in_spotting_distance(const sim::Body& body,
                                                           const sim::BodyStore& store) {
  thread_local std::vector<sim::Body*> near;
  near.clear();
  if (has_eyes(body))
    store.physics().near(sim::grown(Rect::around(body.motion.position, {}), spotting_distance), near);
  return near;
}

void encode_properties(const MatchState& state, const sim::BodyProperties& properties, const Viewer& viewer,
                       v1::BodyFacts& out) {
  net::encode(properties, state.world().def(), out);
  for (const auto& value : properties.values) {
    if (may_see(state.bodies().audience(properties.id, value.first), properties, viewer))
      net::add_value(value, properties.booleans, *out.mutable_values());
  }
}

bool limits_visibility(const content::Game& game) {
  return game.view_range || game.compiled->concealing() != 0;
}

}  // namespace tilewire::match
