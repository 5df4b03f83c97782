#include "sim/def/definition.hpp"

#include <algorithm>

#include "sim/math/units.hpp"

namespace tilewire::sim {
namespace {

template <class Named>
std::size_t find_named(std::string_view what, std::string_view name, const std::vector<Named>& all) {
  const auto found = std::ranges::find(all, name, &Named::name);
  if (found != all.end()) return static_cast<std::size_t>(found - all.begin());
  std::vector<std::string> names(all.size());
  std::ranges::transform(all, names.begin(), &Named::name);
  throw Error(unknown_name(what, name, names));
}

}  // namespace

Cell Map::cell_at(Vec2 point) const {
  const auto whole = [](float value) {
    // This rounds down, and is much faster than `std::floor` on processors without SSE 4.
    const float within = std::clamp(value, -1e8F, 1e8F);
    const int truncated = static_cast<int>(within);
    return truncated - (within < static_cast<float>(truncated) ? 1 : 0);
  };
  return {whole(point.x), whole(point.y / cell_height)};
}

std::pair<Cell, Cell> Map::cells_reaching(const Rect& area, const Rect& reach) const {
  const Cell before = cell_at({area.x - reach.right(), area.y - reach.bottom()});
  const Cell last = cell_at({area.right() - reach.x, area.bottom() - reach.y});
  return {{std::max(before.x + 1, origin.x), std::max(before.y + 1, origin.y)},
          {std::min(last.x, origin.x + width - 1), std::min(last.y, origin.y + height - 1)}};
}

float WorldDef::max_speed() const { return max_tiles_per_tick * static_cast<float>(tick_rate); }

std::int32_t WorldDef::ticks(double seconds) const {
  return nearest(static_cast<float>(seconds * tick_rate));
}

KindIndex WorldDef::kind_named(std::string_view name) const {
  return static_cast<KindIndex>(find_named("kind", name, kinds));
}

ClassIndex WorldDef::class_named(std::string_view name) const {
  return static_cast<ClassIndex>(find_named("tile class", name, classes));
}

std::vector<Team> WorldDef::player_teams() const {
  std::vector<Team> joinable;
  for (std::size_t i = 1; i <= teams.size(); ++i) {
    if (std::ranges::count(mode_teams, static_cast<Team>(i)) == 0) joinable.push_back(static_cast<Team>(i));
  }
  return joinable;
}

Team WorldDef::team_named(std::string_view name) const {
  return static_cast<Team>(require_name("team", name, teams) + 1);
}

Buttons WorldDef::button_named(std::string_view name) const {
  return Buttons{1} << require_name("button", name, buttons);
}

}  // namespace tilewire::sim
