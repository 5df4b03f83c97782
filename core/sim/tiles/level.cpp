#include "tilewire/level.hpp"

#include "sim/math/units.hpp"
#include "sim/tiles/tile_map.hpp"

namespace tilewire {

int Level::tick_rate() const { return tiles_->def().tick_rate; }

Vec2 Level::gravity() const { return tiles_->def().gravity; }

std::vector<Team> Level::teams() const {
  std::vector<Team> teams;
  for (std::size_t i = 1; i <= tiles_->def().teams.size(); ++i) teams.push_back(static_cast<Team>(i));
  return teams;
}

std::vector<Team> Level::player_teams() const { return tiles_->def().player_teams(); }

bool Level::has_chat() const { return tiles_->def().chat; }

Team Level::team(std::string_view name) const { return tiles_->def().team_named(name); }

Team Level::opponent(Team team) const {
  const std::size_t count = tiles_->def().teams.size();
  return team == Team::none || count == 0 ? Team::none : static_cast<Team>(number(team) % count + 1);
}

std::string_view Level::name(Team team) const {
  const auto& names = tiles_->def().teams;
  if (team == Team::none || number(team) > names.size()) return {};
  return names[number(team) - 1U];
}

const std::vector<std::string>& Level::buttons() const { return tiles_->def().buttons; }

Buttons Level::button(std::string_view name) const { return tiles_->def().button_named(name); }

Rect Level::bounds() const { return tiles_->def().map.bounds(); }

Cell Level::cell_at(Vec2 point) const {
  if (!sim::finite(point)) throw Error("cell_at: the point is not a number");
  return tiles_->def().map.cell_at(point);
}

Rect Level::area_of(Cell cell) const { return tiles_->def().map.area_of(cell); }

std::vector<std::string_view> Level::classes(Cell cell) const {
  const sim::ClassSet present = tiles_->classes_at(cell);
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < tiles_->def().classes.size(); ++i) {
    if ((present >> i & 1) != 0) names.emplace_back(tiles_->def().classes[i].name);
  }
  return names;
}

bool Level::has(Cell cell, std::string_view tile_class) const {
  return (tiles_->classes_at(cell) & sim::class_bit(tiles_->def().class_named(tile_class))) != 0;
}

bool Level::blocked(const Rect& area, std::string_view kind, Team team) const {
  sim::Filter filter = tiles_->def().kinds[tiles_->def().kind_named(kind)].filter;
  if (team != Team::none) filter.team = team;
  return tiles_->blocked(area, tiles_->stopping(filter));
}

}  // namespace tilewire
