#include "match/sight.hpp"

namespace tilewire::match {
namespace {

constexpr float spotting_distance = 3;
constexpr double firing_reveals_seconds = 1;

bool spots(Vec2 from, const Rect& target) { return length(from - target.centre()) <= spotting_distance; }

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

bool limits_sight(const content::Game& game) { return game.view_range || game.rules->concealing() != 0; }

}  // namespace tilewire::match
