#include "sim/bodies/path.hpp"

#include "sim/math/units.hpp"

namespace tilewire::sim {

Vec2 path_offset(const Path& path, double ticks, int tick_rate) {
  const std::size_t count = path.points.size();
  const std::size_t legs = path.loops ? count : count - 1;
  const auto leg = [&](std::size_t i) { return path.points[(i + 1) % count] - path.points[i]; };
  double total = 0;
  for (std::size_t i = 0; i < legs; ++i) total += length(leg(i));
  if (total == 0 || ticks <= 0) return path.points.front();

  double way = std::fmod(ticks * path.speed / tick_rate, path.loops ? total : 2 * total);
  if (way > total) way = 2 * total - way;
  for (std::size_t i = 0; i < legs; ++i) {
    const double size = length(leg(i));
    if (way < size) return path.points[i] + leg(i) * static_cast<float>(way / size);
    way -= size;
  }
  return path.points[legs % count];
}

Motion anchored_motion(const WorldDef& def, const BodyProperties& properties, double tick) {
  Motion motion{.position = properties.anchor, .angle = properties.anchor_angle};
  const Kind& kind = def.kinds[properties.kind];
  if (!kind.path || !follows_path(kind, properties)) return motion;
  const double age = tick - as_double(properties.born);
  const auto at = [&](double ticks) {
    return on_grid(properties.anchor + path_offset(*kind.path, ticks, def.tick_rate));
  };
  motion.position = at(age);
  motion.velocity = (motion.position - at(age - 1)) * static_cast<float>(def.tick_rate);
  return motion;
}

void set_anchor(BodyProperties& properties, const Motion& motion, const WorldDef& def, Tick tick) {
  const Kind& kind = def.kinds[properties.kind];
  const bool anchored = is_anchored(kind, properties);
  properties.anchor = anchored ? motion.position : Vec2{};
  properties.anchor_angle = anchored ? motion.angle : 0;
  if (kind.path && follows_path(kind, properties))
    properties.anchor -= path_offset(*kind.path, static_cast<double>(tick - properties.born), def.tick_rate);
}

}  // namespace tilewire::sim
