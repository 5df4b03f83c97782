#include "content/game_file/shape_keys.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/game_file/filter_keys.hpp"
#include "content/shapes/polygon.hpp"
#include "sim/def/validation.hpp"

namespace tilewire::content {
namespace {

/// Box2D shapes have a skin, so a box exactly as wide as a corridor could not enter it without this
/// clearance.
constexpr float driven_box_clearance = 4 * sim::skin;
constexpr std::array<std::string_view, 6> part_keys{"name", "box", "circle", "polygon", "at", "removed_by"};
constexpr Settings::Range part_offset{-1000, 1000};

sim::Shape read_stated_shape(const ConfigNode& node) {
  if (node.key == "box") return {sim::Convex::box(Rect::around({}, node.pair(sim::limits::size)))};
  if (node.key == "circle") return {sim::Convex::circle({}, node.real(sim::limits::radius))};
  sim::Shape shape = split_polygon(read_points(node, 3, max_outline_points));
  if (shape.empty()) node.refuse("is degenerate: its points enclose no area");
  return shape;
}

sim::Part read_part(const ConfigNode& table, const sim::WorldDef& def, const sim::Kind& kind) {
  table.allow({part_keys, filter_keys, material_keys});
  if (table.key.empty() || table.key.size() > sim::max_label_bytes)
    table.at("name").refuse(fmt::format("must have from 1 to {} bytes", sim::max_label_bytes));
  if (const ConfigNode* team = table.find("team")) team->refuse("has no effect: a part has its body's team");
  sim::Part part{table.key, default_filter(table, def), {.friction = kind.material.friction}};
  // Only the game file declares categories, so the name of a part from Tiled may be none.
  if (part.filter.category == 0) part.filter.category = kind.filter.category;
  part.filter.team_group = kind.filter.team_group;
  part.filter.group = kind.filter.group;
  read_filter(table, def, part.filter);
  read_material(table, def, part.filter, part.material);

  const ConfigNode* shape = table.one_of({"box", "circle", "polygon"});
  if (shape == nullptr) table.refuse("needs a box, a circle or a polygon");
  const ConfigNode* at = table.find("at");
  for (const sim::Convex& piece : read_stated_shape(*shape))
    part.shape.push_back(sim::placed(piece, at != nullptr ? at->pair(part_offset) : Vec2{}, 0));
  return part;
}

}  // namespace

std::vector<Vec2> read_points(const ConfigNode& list, std::size_t least, std::size_t most) {
  if (list.list().size() < least || list.items.size() > most)
    list.refuse(fmt::format("needs from {} to {} points, not {}", least, most, list.items.size()));
  std::vector<Vec2> points;
  for (const ConfigNode& point : list.items) points.push_back(point.point());
  return points;
}

void read_shape(const ConfigNode& table, const sim::Shape& otherwise, sim::Kind& kind) {
  const ConfigNode* stated = table.one_of({"box", "circle", "polygon"});
  if (stated == nullptr && otherwise.empty())
    table.refuse("needs a box, a circle or a polygon, since no Tiled object gives it a shape");
  kind.shape = stated != nullptr ? read_stated_shape(*stated) : otherwise;
  kind.outline = sim::bounds(kind.shape);
  if (kind.move && stated != nullptr && stated->key == "box")
    kind.shape = {sim::Convex::box(sim::grown(kind.outline, -driven_box_clearance / 2))};
}

void read_parts(const ConfigNode& table, const sim::WorldDef& def, sim::Kind& kind) {
  for (const ConfigNode& part : part_tables(table)) {
    if (std::ranges::count(kind.parts, part.key, &sim::Part::name) > 0)
      part.refuse("is the name of two parts; give them one `category` if they are alike");
    kind.parts.push_back(read_part(part, def, kind));
  }
}

}  // namespace tilewire::content
