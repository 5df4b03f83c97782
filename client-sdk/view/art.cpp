#include "tilewire/art.hpp"

#include <algorithm>

#include "sim/def/tile_shape.hpp"
#include "view/image_header.hpp"
#include "view/view_state.hpp"

namespace tilewire {
namespace {

const sim::WorldDef& def_of(const sdk::ViewState* state) { return state->tiles.value().def(); }

const sim::Kind& kind_of(const sdk::ViewState* state, const BodyView& body) {
  const std::vector<sim::Kind>& kinds = def_of(state).kinds;
  if (body.look >= kinds.size()) throw Error("the body is not one of this match");
  return kinds[body.look];
}

std::uint32_t checked_layer(std::span<const Layer> layers, std::size_t layer) {
  if (layer < layers.size()) return static_cast<std::uint32_t>(layer);
  throw Error("there is no layer " + std::to_string(layer) + ": the map has " +
              std::to_string(layers.size()) + ", from 0");
}

Rect full_area(const ImageFile& image) {
  return {0, 0, static_cast<float>(image.width), static_cast<float>(image.height)};
}

Rect source_in_sheet(const sim::Tileset& set, const ImageFile& image, sim::Gid id) {
  const auto margin = static_cast<float>(set.margin);
  const auto spacing = static_cast<float>(set.spacing);
  const Vec2 size{std::round(set.pixels.x), std::round(set.pixels.y)};
  if (!(size.x >= 1 && size.y >= 1)) return {};
  const float fitting = (static_cast<float>(image.width) - margin + spacing) / (size.x + spacing);
  const std::uint32_t columns = set.columns != 0 ? set.columns : fitting >= 1 ? std::uint32_t(fitting) : 1;
  const std::uint32_t row = id / columns;
  return {margin + static_cast<float>(id % columns) * (size.x + spacing),
          margin + static_cast<float>(row) * (size.y + spacing), size.x, size.y};
}

/// Returns a tile's picture, positioned as if the tile were in cell (0, 0).
std::optional<Picture> picture_of(const sim::Map& map, std::span<const ImageFile> images, sim::Gid gid) {
  Picture picture{.flips = {.diagonal = (gid & sim::flipped_diagonally) != 0,
                            .x = (gid & sim::flipped_x) != 0,
                            .y = (gid & sim::flipped_y) != 0},
                  .area = sim::tile_area(map, gid)};
  const auto own = map.tiles.find(gid & sim::gid_bits);
  const sim::Tileset* set = map.tileset_of(gid);
  if (own != map.tiles.end() && own->second.image) {
    picture.image = *own->second.image;
    picture.source = own->second.source.width > 0 ? own->second.source : full_area(images[picture.image]);
  } else if (set != nullptr && set->image) {
    picture.image = *set->image;
    picture.source = source_in_sheet(*set, images[picture.image], (gid & sim::gid_bits) - set->first_gid);
  }
  const Rect& source = picture.source;
  if (source.width >= 1 && source.height >= 1 && sim::contains(full_area(images[picture.image]), source))
    return picture;
  return std::nullopt;
}

Outline outline_of(const sim::Convex& part) {
  return {{part.points().begin(), part.points().end()}, part.count == 1 ? part.radius : 0};
}

}  // namespace

Art::Art(const MatchView& view) : state_(view.state_) {
  if (!view.ready()) throw Error("there is no art until the client has joined: ask `ready` first");
  const sim::Map& map = def_of(state_).map;
  for (const std::string& bytes : map.images) images_.push_back(sdk::measure_image(bytes));
  for (const sim::TileLayer& layer : map.layers)
    layers_.push_back({layer.name, layer.offset, layer.opacity, layer.overhead});
}

std::uint32_t Art::background() const { return def_of(state_).map.background; }

CellRange Art::cells_in(std::size_t layer, const Rect& area) const {
  const sim::Map& map = def_of(state_).map;
  const Vec2 offset = layers_[checked_layer(layers_, layer)].offset;
  const Rect reach = sim::moved(state_->tiles->compiled().tile_reach(), offset);
  if (std::isnan(area.right()) || std::isnan(area.bottom()))
    throw Error("cells_in: the area is not a number");
  const auto [first, last] = map.cells_reaching(area, reach);
  return {first, last};
}

std::optional<TileView> Art::tile(std::size_t layer, Cell cell) const {
  const sim::WorldDef& def = def_of(state_);
  const sim::PlacedTile placed = state_->tiles->at({checked_layer(layers_, layer), cell});
  if (placed == sim::PlacedTile{}) return std::nullopt;
  TileView tile{.picture = picture_of(def.map, images_, placed.gid)};
  if (placed.tile_class != sim::no_class) tile.tile_class = def.classes[placed.tile_class].name;
  if (tile.picture) {
    const Rect corner = sim::moved(def.map.area_of(cell), layers_[layer].offset);
    tile.picture->area = sim::moved(tile.picture->area, {corner.x, corner.y});
  }
  return tile;
}

std::vector<Outline> Art::shape(std::size_t layer, Cell cell) const {
  const sim::TilePlace place{checked_layer(layers_, layer), cell};
  const sim::PlacedTile placed = state_->tiles->at(place);
  std::vector<Outline> parts;
  if (placed == sim::PlacedTile{}) return parts;
  for (const sim::Convex& part : state_->tiles->shape_of({place, placed})) parts.push_back(outline_of(part));
  return parts;
}

std::optional<Picture> Art::sprite(const BodyView& body) const {
  const sim::Kind& kind = kind_of(state_, body);
  if (kind.sprites.empty()) return std::nullopt;
  const std::size_t team = number(body.team);
  const sim::Gid gid = kind.sprites[team >= 1 && team <= kind.sprites.size() ? team - 1 : 0];
  std::optional<Picture> picture = picture_of(def_of(state_).map, images_, gid);
  if (!picture) return std::nullopt;
  const Vec2 own_size{picture->area.width, picture->area.height};
  picture->area = Rect::around(body.position, kind.sprite_size == Vec2{} ? own_size : kind.sprite_size);
  if (!side_on(body)) {
    picture->angle = body.angle;
  } else if (std::abs(body.angle) > 90) {
    picture->flips.x = !picture->flips.x;
  }
  return picture;
}

std::vector<Outline> Art::shape(const BodyView& body) const {
  const sim::Kind& kind = kind_of(state_, body);
  const float angle = kind.shape_turns() ? body.angle : 0;
  std::vector<Outline> parts;
  parts.reserve(kind.shape.size());
  for (const sim::Convex& part : kind.shape) parts.push_back(outline_of(placed(part, body.position, angle)));
  return parts;
}

bool Art::side_on(const BodyView& body) const {
  const sim::Kind& kind = kind_of(state_, body);
  if (kind.shape_turns() || kind.move->type == "top-down") return false;
  return kind.move->type == "platformer" || def_of(state_).gravity.y > 0;
}

const Values& Art::first_values(const BodyView& body) const { return kind_of(state_, body).values; }

}  // namespace tilewire
