#include "match/sight.hpp"

#include "net/event_codec.hpp"

namespace tilewire::match {
namespace {

constexpr float spotting_distance = 3;
constexpr double firing_reveals_seconds = 1;

bool spots(Vec2 from, const Rect& target) { return length(from - target.centre()) <= spotting_distance; }

bool may_see(Audience audience, const sim::Facts& facts, const Viewer& viewer) {
  const bool own =
      viewer.player != PlayerId::none && (facts.player == viewer.player || facts.owner == viewer.player);
  return audience == Audience::everyone || own ||
         (audience == Audience::team && sim::allied(facts.filter.team, viewer.team));
}

}  // namespace

Exposure Exposure::of(const sim::Body& body, const sim::Stage& stage) {
  // What a body carries would give it away, so it is seen exactly when its carrier is.
  if (const sim::Body* carrier = stage.find(body.facts.carrier)) return of(*carrier, stage);
  Exposure exposure{body.bounds(), body.facts.player != PlayerId::none ? body.facts.player : body.facts.owner,
                    body.facts.filter.team};
  const sim::ClassSet concealing = stage.rules().concealing();
  if (concealing == 0) return exposure;
  const bool just_fired =
      body.last_fired && stage.tick() - *body.last_fired < stage.def().ticks(firing_reveals_seconds);
  exposure.concealed = !just_fired && stage.tiles().covered(exposure.bounds, concealing);
  if (!exposure.concealed) return exposure;

  std::vector<sim::Body*> near;
  stage.physics().near(sim::grown(exposure.bounds, spotting_distance), near);
  for (const sim::Body* other : near) {
    const bool has_eyes = other->kind->move || other->facts.player != PlayerId::none;
    if (has_eyes && spots(other->motion.position, exposure.bounds))
      exposure.spotted_by |= std::uint64_t{1} << number(other->facts.filter.team);
  }
  return exposure;
}

bool Exposure::seen_by(const Viewer& viewer, std::optional<float> view_range, float slack) const {
  if (owner != PlayerId::none && owner == viewer.player) return true;
  if (view_range && viewer.player != PlayerId::none) {
    if (!viewer.place || sim::distance(Rect::around(*viewer.place, {}), bounds) > *view_range + slack)
      return false;
  }
  if (!concealed || viewer.sees_concealed || sim::allied(team, viewer.team)) return true;
  if (viewer.team != Team::none) return (spotted_by >> number(viewer.team) & 1) != 0;
  return viewer.body != BodyId::none && viewer.place && spots(*viewer.place, bounds);
}

void encode_facts(const Play& play, const sim::Facts& facts, const Viewer& viewer, v1::BodyFacts& out) {
  net::encode(facts, play.world().def(), out);
  for (const auto& [name, value] : facts.values) {
    if (may_see(play.audience(facts.id, name), facts, viewer)) net::encode(name, value, *out.add_values());
  }
}

bool limits_sight(const content::Game& game) { return game.view_range || game.rules->concealing() != 0; }

}  // namespace tilewire::match
