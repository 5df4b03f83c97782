#include "content/object_shapes.hpp"

#include <algorithm>
#include <functional>

#include "content/shapes/polygon.hpp"
#include "sim/def/validation.hpp"
#include "sim/math/units.hpp"

namespace tilewire::content {
namespace {

using tiled::Form;
/// Converts a point from an object's local pixel coordinates to tiles.
using Mapping = std::function<Vec2(Vec2)>;

constexpr int ellipse_sides = 24;

Vec2 times(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }

Vec2 in_parent(const tiled::Object& object, Vec2 local) {
  return object.origin + sim::rotated(local, direction(object.rotation));
}

std::vector<Vec2> mapped(std::vector<Vec2> points, const Mapping& mapping) {
  std::ranges::transform(points, points.begin(), mapping);
  return points;
}

std::vector<Vec2> corners(const Rect& r) {
  return {{r.x, r.y}, {r.right(), r.y}, {r.right(), r.bottom()}, {r.x, r.bottom()}};
}

void add(sim::Shape& out, const sim::Shape& parts) {
  std::ranges::copy_if(parts, std::back_inserter(out), sim::is_sound);
}

void add_ellipse(sim::Shape& out, const Rect& area, const Mapping& mapping) {
  const Vec2 centre = mapping(area.centre());
  std::vector<Vec2> ring(ellipse_sides);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 spoke = direction(360.0F * static_cast<float>(i) / ellipse_sides);
    ring[i] = mapping(area.centre() + times(spoke, {area.width / 2, area.height / 2}));
  }
  const float radius = length(ring.front() - centre);
  const bool round = std::ranges::all_of(
      ring, [&](Vec2 point) { return std::abs(length(point - centre) - radius) < 0.002F; });
  add(out, round ? sim::Shape{sim::Convex::circle(centre, radius)} : split_polygon(ring));
}

void add_shape(sim::Shape& out, const tiled::Object& object, const Mapping& mapping) {
  const Rect area{0, 0, object.size.x, object.size.y};
  const float cap = std::min(area.width, area.height);
  const Vec2 inset = area.width > area.height ? Vec2{cap, 0} : Vec2{0, cap};
  switch (object.form) {
    case Form::point: break;
    case Form::ellipse: add_ellipse(out, area, mapping); break;
    case Form::polygon: add(out, split_polygon(mapped(object.points, mapping))); break;
    case Form::polyline: add(out, split_polyline(mapped(object.points, mapping))); break;
    case Form::capsule:
      add_ellipse(out, {0, 0, cap, cap}, mapping);
      if (area.width == area.height) break;
      add_ellipse(out, {area.width - cap, area.height - cap, cap, cap}, mapping);
      add(out, split_polygon(mapped(corners(Rect::around(area.centre(), object.size - inset)), mapping)));
      break;
    default:
      // A rectangle that was dragged out with no height is a line.
      add(out, cap == 0 ? split_polyline(mapped({{}, object.size}, mapping))
                        : split_polygon(mapped(corners(area), mapping)));
  }
}

/// The object's bounding box before rotation, relative to its origin.
Rect local_area(const tiled::Map& map, const tiled::Object& object) {
  if (!object.points.empty()) return sim::bounds(object.points);
  const tiled::Tileset* set = object.form == Form::tile ? map.tileset_of(object.gid) : nullptr;
  if (set == nullptr)
    return {0, object.form == Form::tile ? -object.size.y : 0, object.size.x, object.size.y};
  const Vec2 native = map.size_of(object.gid);
  const Vec2 corner =
      times(set->offset, set->scale_into(object.size, native)) - times(set->anchor, object.size);
  return {corner.x, corner.y, object.size.x, object.size.y};
}

/// In tiles. A picture that keeps its aspect ratio may be smaller than its object, and has the same centre.
Vec2 picture_size_of(const tiled::Map& map, const tiled::Object& object) {
  const tiled::Tileset* set = map.tileset_of(object.gid);
  if (set == nullptr || !set->keeps_aspect) return object.size / map.tile_size.x;
  const Vec2 native = map.size_of(object.gid);
  return times(native, set->scale_into(object.size, native)) / map.tile_size.x;
}

sim::Shape shape_of_tile_object(const tiled::Map& map, const tiled::Object& object, Vec2 size) {
  const Vec2 native = map.size_of(object.gid);
  const auto from_tile = [&](Vec2 pixel) {
    Vec2 share{pixel.x / native.x - 0.5F, pixel.y / native.y - 0.5F};
    if ((object.gid & sim::flipped_diagonally) != 0) std::swap(share.x, share.y);
    if ((object.gid & sim::flipped_x) != 0) share.x = -share.x;
    if ((object.gid & sim::flipped_y) != 0) share.y = -share.y;
    return times(share, size);
  };
  sim::Shape shape;
  if (const tiled::Tile* tile = map.tile_of(object.gid)) {
    for (const tiled::Object& part : tile->shapes)
      add_shape(shape, part, [&](Vec2 p) { return from_tile(in_parent(part, p)); });
  }
  if (shape.empty()) add(shape, split_polygon(corners(Rect::around({}, size))));
  return shape;
}

void add_value(MapObject& object, const std::string& name, const tiled::Property& property) {
  Values& out = object.properties;
  if (property.as<bool>() != nullptr) object.booleans.push_back(name);
  if (const auto* text = property.as<std::string>()) out[name] = *text;
  if (const auto* number = property.as<double>()) out[name] = *number;
  if (const auto* flag = property.as<bool>()) out[name] = *flag ? 1.0 : 0.0;
  if (const auto* reference = property.as<tiled::Property::Reference>()) out[name] = reference->id;
  const bool is_list = property.as<tiled::Property::List>() != nullptr;
  if (is_list) out[name] = static_cast<double>(property.items.size());
  for (std::size_t i = 0; i < property.items.size(); ++i)
    add_value(object, name + "." + (is_list ? std::to_string(i) : property.items[i].name), property.items[i]);
}

}  // namespace

sim::Shape shape_of_tile(const tiled::Map& map, const tiled::Tile& tile, Vec2 scale) {
  sim::Shape shape;
  for (const tiled::Object& part : tile.shapes)
    add_shape(shape, part, [&](Vec2 p) { return times(in_parent(part, p), scale) / map.tile_size.x; });
  return shape;
}

PosedShape shape_of_object(const tiled::Map& map, const tiled::Object& object) {
  const Vec2 middle = local_area(map, object).centre();
  PosedShape posed{.centre = in_parent(object, middle) / map.tile_size.x,
                   .angle = sim::angle_on_grid(object.rotation)};
  if (object.form == Form::tile) {
    posed.picture_size = picture_size_of(map, object);
    posed.shape = shape_of_tile_object(map, object, posed.picture_size);
  } else {
    add_shape(posed.shape, object, [&](Vec2 p) { return (p - middle) / map.tile_size.x; });
  }
  return posed;
}

Rect picture_area_of(const tiled::Map& map, const tiled::Object& object) {
  return Rect::around(in_parent(object, local_area(map, object).centre()) / map.tile_size.x,
                      picture_size_of(map, object));
}

MapObject describe_object(const tiled::Map& map, const tiled::Object& object) {
  const Mapping on_map = [&](Vec2 p) { return in_parent(object, p) / map.tile_size.x; };
  MapObject described{.name = object.name,
                      .type = object.type,
                      .layer = object.layers.front(),
                      .points = mapped(object.points, on_map),
                      .id = object.id};
  described.bounds = sim::bounds(object.points.empty() ? mapped(corners(local_area(map, object)), on_map)
                                                       : described.points);
  for (const auto& [name, property] : object.properties) add_value(described, name, property);
  return described;
}

}  // namespace tilewire::content
