#include "view/sprite_choice.hpp"

#include <algorithm>

#include "sim/math/units.hpp"

namespace tilewire::sdk {
namespace {

/// A slower body counts as standing still. In tiles a second.
constexpr float least_running_speed = 0.25F;
/// A body that moves away from a one-way surface at this speed does not stand on it.
constexpr float least_leaving_speed = 1;
/// How far from a body's feet the ground may be, in tiles. Drawn positions are smoothed, so they are not
/// exact.
constexpr float ground_tolerance = 0.08F;

sim::Filter filter_of(const sim::Kind& kind, const BodyView& body) {
  sim::Filter filter = kind.filter;
  filter.team = body.team;
  return filter;
}

/// Finds what a body stands on.
///
/// A client knows the contacts of only the bodies that it predicts, and a recording has none. Vertical speed
/// does not tell either: it is zero at the top of a jump, and not zero on a slope. So this looks at the
/// shapes.
class GroundProbe {
 public:
  GroundProbe(const sim::Kind& kind, const BodyView& body) : body_(&body), filter_(filter_of(kind, body)) {
    // The feet are narrower than the body, so that a wall beside it does not count.
    const float inset = std::min(ground_tolerance / 2, body.bounds.width / 4);
    feet_ = {body.bounds.x + inset, body.bounds.bottom() - ground_tolerance / 2,
             body.bounds.width - 2 * inset, 1.5F * ground_tolerance};
  }

  /// The velocity of the ground, or nothing if the body is in the air.
  std::optional<Vec2> ground_velocity(const ViewState& view) const {
    const sim::TileMap& tiles = view.tiles.value();
    const sim::WorldDef& def = tiles.def();
    if (!sim::in_world(feet_)) return std::nullopt;
    if (def.edges[sim::bottom_side] == sim::Edge::closed && feet_.bottom() >= def.map.bounds().bottom())
      return Vec2{};
    for (const sim::TilePiece& piece : tiles.pieces(feet_, tiles.stopping(filter_))) {
      if (stands_on(piece.shape, def.classes[piece.tile_class].material, {})) return Vec2{};
    }
    for (const BodyView& other : view.bodies) {
      if (!sim::overlap(other.bounds, feet_) || other.key == body_->key) continue;
      const sim::Kind& kind = def.kinds[other.look];
      if (!sim::relate(filter_, filter_of(kind, other)).collides) continue;
      for (const sim::Convex& part : kind.shape) {
        if (stands_on(sim::placed(part, other.position, kind.shape_turns() ? other.angle : 0), kind.material,
                      other.velocity))
          return other.velocity;
      }
    }
    return std::nullopt;
  }

 private:
  bool stands_on(const sim::Convex& shape, const sim::Material& material, Vec2 velocity) const {
    if (!sim::intersect(shape, sim::Convex::box(feet_))) return false;
    if (!material.one_way) return true;
    // A body that jumps through a one-way surface first has it at its shins too, and then moves away from it.
    const sim::Gap above =
        sim::gap(shape, sim::Convex::box(sim::moved(feet_, {0, -2.5F * ground_tolerance})));
    return above.distance > 0 && dot(body_->velocity - velocity, above.normal) < least_leaving_speed;
  }

  const BodyView* body_;
  sim::Filter filter_;
  Rect feet_;
};

std::string_view motion_of(const ViewState& view, const sim::Kind& kind, const BodyView& body) {
  float speed = length(body.velocity);
  if (view.tiles.value().def().gravity.y > 0 && !(kind.move && kind.move->type == "top-down")) {
    const std::optional<Vec2> ground = GroundProbe(kind, body).ground_velocity(view);
    const auto is_for_air = [](const sim::SpriteChoice& choice) {
      return choice.motion == sim::motions::air;
    };
    if (!ground && std::ranges::any_of(kind.sprite_choices, is_for_air)) return sim::motions::air;
    speed = std::abs(body.velocity.x - ground.value_or(Vec2{}).x);
  }
  return speed >= least_running_speed ? sim::motions::run : sim::motions::idle;
}

/// As in `BodyView::number`, a value that the body lacks is 0.
Value deciding_value(const sim::Kind& kind, const BodyView& body) {
  if (body.values == nullptr) return 0.0;
  const auto found = body.values->find(kind.sprite_by);
  return found != body.values->end() ? found->second : Value(0.0);
}

}  // namespace

std::optional<sim::SpriteChoice> choose_sprite(const ViewState& view, const sim::Kind& kind,
                                               const BodyView& body) {
  // A body of no team looks like one of the first.
  const Team team = body.team == Team::none ? Team{1} : body.team;
  if (kind.sprite_choices.empty()) {
    if (kind.sprites.empty()) return std::nullopt;
    return sim::SpriteChoice{.gid =
                                 kind.sprites[number(team) <= kind.sprites.size() ? number(team) - 1U : 0]};
  }
  std::optional<Value> value = deciding_value(kind, body);
  if (std::ranges::count(kind.sprite_choices, value, &sim::SpriteChoice::when) == 0)
    value = kind.sprite_choices.front().when;
  const sim::SpriteChoice* first = nullptr;
  std::string_view motion;
  for (const sim::SpriteChoice& choice : kind.sprite_choices) {
    if (choice.when != value || (choice.team != Team::none && choice.team != team)) continue;
    if (motion.empty() && !choice.motion.empty()) motion = motion_of(view, kind, body);
    if (choice.motion == motion) return choice;
    if (first == nullptr) first = &choice;
  }
  return first != nullptr ? std::optional(*first) : std::nullopt;
}

}  // namespace tilewire::sdk
