#include "match/game/weapon_traces.hpp"

#include <algorithm>
#include <cmath>

namespace tilewire::match {
namespace {

/// Besides the rays that aim at a body, a swing tries one in each so many degrees. Those find the end of a
/// body that sticks out from behind a wall.
constexpr float swing_step_degrees = 5;

bool no_body(const sim::Body& /*body*/) { return false; }
bool is_wall(const sim::Body& body) { return !body.dynamic(); }

/// One use of a weapon.
class Tracer {
 public:
  Tracer(const sim::BodyStore& store, const sim::Body& shooter, const sim::FiredRay& fired,
         const sim::Rewind& rewind)
      : store_(&store),
        weapon_(&shooter.kind->weapons[fired.weapon]),
        index_(fired.weapon),
        rewind_(&rewind),
        straight_{fired.from, fired.heading, weapon_->ray},
        targets_{&shooter, weapon_->hits},
        walls_{&shooter, std::nullopt, is_wall} {}

  std::vector<WeaponTrace> trace() const {
    if (weapon_->arc == 0)
      return {trace_of(straight_, sim::cast_ray(*store_, straight_, targets_, *rewind_))};
    std::vector<sim::Body*> near;
    store_->physics().near(
        sim::grown(Rect::around(straight_.from, {}), straight_.range + rewind_->max_displacement), near);
    std::vector<WeaponTrace> traces;
    for (sim::Body* body : near) {
      if (const auto hit = swing_at(*body)) traces.push_back(trace_of(hit->first, hit->second));
    }
    if (traces.empty()) traces.push_back({event_of(straight_, std::nullopt)});
    return traces;
  }

 private:
  net::RayEvent event_of(const sim::Ray& ray, const std::optional<sim::RayResult>& found) const {
    net::RayEvent event{sim::Identity::of(targets_.as->properties), index_, ray.from,
                        ray.point_at(found ? found->impact.distance : ray.range)};
    if (found) {
      event.hit = sim::Identity::of(found->hit, store_->def());
      event.cells = found->cells;
    }
    return event;
  }

  WeaponTrace trace_of(const sim::Ray& ray, const std::optional<sim::RayResult>& found) const {
    if (!found || found->hit.body == nullptr) return {event_of(ray, found)};
    const auto behind =
        weapon_->arc == 0 ? sim::cast_ray(*store_, ray, {targets_.as, targets_.only, no_body}) : std::nullopt;
    return {event_of(ray, found), event_of(straight_, behind), ray.heading * weapon_->knockback};
  }

  /// The directions within the arc that may reach a body, starting with the one toward its centre.
  std::vector<Vec2> headings_toward(const sim::Body& body, const sim::Motion& pose) const {
    const float middle = angle_of(straight_.heading);
    const float half = weapon_->arc / 2;
    std::vector<Vec2> headings;
    const auto aim = [&](Vec2 way) {
      headings.push_back(
          direction(middle + std::clamp(std::remainder(angle_of(way) - middle, 360.0F), -half, half)));
    };
    aim(pose.position - straight_.from);
    for_each_piece(*body.kind, pose, [&](sim::PartIndex, const sim::Convex& piece) {
      aim(sim::gap(sim::Convex::circle(straight_.from, 0), piece).normal);
    });
    const auto steps = static_cast<int>(std::ceil(weapon_->arc / swing_step_degrees));
    for (int i = 0; i <= steps; ++i)
      headings.push_back(
          direction(middle - half + weapon_->arc * static_cast<float>(i) / static_cast<float>(steps)));
    return headings;
  }

  std::optional<std::pair<sim::Ray, sim::RayResult>> swing_at(sim::Body& body) const {
    for (const sim::Motion& pose :
         rewind_->poses ? rewind_->poses(body) : std::array{body.motion, body.motion}) {
      if (sim::distance(Rect::around(straight_.from, {}), bounds(*body.kind, pose)) > straight_.range)
        continue;
      for (const Vec2 heading : headings_toward(body, pose)) {
        const sim::Ray ray{straight_.from, heading, straight_.range};
        const auto hit = sim::cast_ray_at(*store_, ray, targets_, body, pose);
        if (!hit) continue;
        const auto wall = sim::cast_ray(*store_, {ray.from, heading, hit->impact.distance}, walls_);
        if (!wall || wall->hit.body == &body) return std::pair{ray, *hit};
      }
    }
    return std::nullopt;
  }

  const sim::BodyStore* store_;
  const sim::Weapon* weapon_;
  std::uint32_t index_;
  const sim::Rewind* rewind_;
  sim::Ray straight_;
  sim::QueryFilter targets_;
  sim::QueryFilter walls_;
};

}  // namespace

std::vector<WeaponTrace> trace_weapon(const sim::BodyStore& store, const sim::Body& shooter,
                                      const sim::FiredRay& fired, const sim::Rewind& rewind) {
  return Tracer(store, shooter, fired, rewind).trace();
}

}  // namespace tilewire::match
