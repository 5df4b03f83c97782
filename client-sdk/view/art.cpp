#include "tilewire/art.hpp"

#include <algorithm>

#include "sim/def/tile_shape.hpp"
#include "sim/math/units.hpp"
#include "view/image_header.hpp"
#include "view/sprite_choice.hpp"
#include "view/view_state.hpp"

namespace tilewire {
namespace {

/// The size of a cell in pixels, where nothing states it.
constexpr float usual_tile_pixels = 16;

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

/// Returns a tile's own picture, whether or not the tile is animated.
std::optional<AnimationFrame> still_frame(const sim::Map& map, std::span<const ImageFile> images,
                                          sim::Gid gid) {
  AnimationFrame frame;
  const auto own = map.tiles.find(gid);
  const sim::Tileset* set = map.tileset_of(gid);
  if (own != map.tiles.end() && own->second.image) {
    frame.image = *own->second.image;
    frame.source = own->second.source.width > 0 ? own->second.source : full_area(images[frame.image]);
  } else if (set != nullptr && set->image) {
    frame.image = *set->image;
    frame.source = source_in_sheet(*set, images[frame.image], gid - set->first_gid);
  }
  const Rect& source = frame.source;
  if (source.width >= 1 && source.height >= 1 && sim::contains(full_area(images[frame.image]), source))
    return frame;
  return std::nullopt;
}

sim::Gid gid_at(const sim::Animation& animation, double milliseconds) {
  const double time = animation.holds ? milliseconds : std::fmod(milliseconds, animation.ends.back());
  const auto current = std::upper_bound(animation.ends.begin(), animation.ends.end() - 1, time);
  return animation.frames[static_cast<std::size_t>(current - animation.ends.begin())] & sim::gid_bits;
}

/// Returns a tile's picture as it is now, positioned as if the tile were in cell (0, 0).
std::optional<Picture> picture_of(const sdk::ViewState* state, std::span<const ImageFile> images,
                                  sim::Gid gid) {
  const sim::WorldDef& def = def_of(state);
  std::optional<AnimationFrame> frame = still_frame(def.map, images, gid & sim::gid_bits);
  if (!frame) return std::nullopt;
  const auto animation = def.map.animations.find(gid & sim::gid_bits);
  const bool animated = animation != def.map.animations.end();
  if (animated) {
    const sim::Gid shown = gid_at(animation->second, std::max(0.0, state->now) * 1000 / def.tick_rate);
    frame = still_frame(def.map, images, shown).value_or(*frame);
  }
  return Picture{.image = frame->image,
                 .source = frame->source,
                 .flips = {.diagonal = (gid & sim::flipped_diagonally) != 0,
                           .x = (gid & sim::flipped_x) != 0,
                           .y = (gid & sim::flipped_y) != 0},
                 .area = sim::tile_area(def.map, gid),
                 .animation = animated ? animation->first : 0};
}

/// Returns a whole image at its own size, with its corner at the origin.
std::optional<Picture> whole_picture(std::span<const ImageFile> images, std::uint32_t index,
                                     float tile_pixels) {
  const Rect source = full_area(images[index]);
  if (source.width < 1 || source.height < 1) return std::nullopt;
  return Picture{.image = index,
                 .source = source,
                 .area = {0, 0, source.width / tile_pixels, source.height / tile_pixels}};
}

/// A server of release 0.1 does not state the size, but its tilesets show it.
Vec2 tile_pixels_of(const sim::Map& map) {
  if (map.tile_pixels != Vec2{}) return map.tile_pixels;
  const float ratio =
      map.tilesets.empty() ? 0 : std::round(map.tilesets.front().pixels.x / map.tilesets.front().size.x);
  const float width = ratio >= 1 && ratio <= 1 << 16 ? ratio : usual_tile_pixels;
  return {width, width * map.cell_height};
}

Outline outline_of(const sim::Convex& part) {
  return {{part.points().begin(), part.points().end()}, part.count == 1 ? part.radius : 0};
}

}  // namespace

Art::Art(const MatchView& view) : state_(view.state_), world_number_(state_->world_number) {
  if (!view.ready()) throw Error("there is no art until the client has joined: ask `ready` first");
  const sim::Map& map = def_of(state()).map;
  for (const std::string& bytes : map.images) images_.push_back(sdk::measure_image(bytes));
  for (std::size_t i = 0; i < map.transparent_colours.size(); ++i) {
    if (map.transparent_colours[i] != 0)
      images_[i].transparent_colour = map.transparent_colours[i] & 0xFFFFFF;
  }
  for (const sim::TileLayer& layer : map.layers)
    layers_.push_back({layer.name, layer.offset, layer.opacity, layer.overhead, layer.tint, layer.parallax});
  tile_pixels_ = tile_pixels_of(map);
}

const sdk::ViewState* Art::state() const {
  if (state_->world_number != world_number_) throw Error("the world has changed, so create a new Art");
  return state_;
}

std::string_view Art::title() const { return def_of(state()).title; }

std::string_view Art::map_title() const { return def_of(state()).map_title; }

std::vector<HudValue> Art::hud() const {
  std::vector<HudValue> all;
  for (const std::string_view name : def_of(state()).hud) {
    const bool of_match = name.starts_with(sim::match_value_prefix);
    all.push_back({name.substr(of_match ? sim::match_value_prefix.size() : 0), of_match});
  }
  return all;
}

std::vector<ButtonControl> Art::controls() const {
  const sim::WorldDef& def = def_of(state());
  std::vector<ButtonControl> all;
  all.reserve(def.controls.size());
  for (const sim::Control& control : def.controls) all.push_back({def.buttons[control.button], control.keys});
  return all;
}

std::vector<SoundFile> Art::sounds() const {
  std::vector<SoundFile> all;
  for (const sim::Sound& sound : def_of(state()).sounds) all.push_back({sound.name, sound.bytes});
  return all;
}

Vec2 Art::parallax_origin() const { return def_of(state()).map.parallax_origin; }

RenderOrder Art::render_order() const {
  static_assert(number(RenderOrder::right_up) == sim::renders_up &&
                number(RenderOrder::left_down) == sim::renders_left);
  return static_cast<RenderOrder>(def_of(state()).map.render_order);
}

std::vector<Scenery> Art::scenery() const {
  std::vector<Scenery> all;
  for (const sim::Scenery& each : def_of(state()).map.scenery) {
    std::optional<Picture> picture = each.image ? whole_picture(images_, *each.image, tile_pixels_.x)
                                                : picture_of(state(), images_, each.gid);
    if (!picture) continue;
    picture->area = each.image ? sim::moved(picture->area, {each.area.x, each.area.y}) : each.area;
    picture->angle = each.angle;
    all.push_back({*picture, each.opacity, each.tint, each.parallax, each.repeat_x, each.repeat_y,
                   each.before_layer, each.overhead});
  }
  return all;
}

// An animation's number is the gid of its tile.
AnimationFrame Art::frame(std::uint32_t animation) const {
  const std::optional<Picture> picture = picture_of(state(), images_, animation);
  if (!picture || animation == 0 || picture->animation != animation)
    throw Error("there is no animation " + std::to_string(animation));
  return {picture->image, picture->source};
}

std::uint32_t Art::background() const { return def_of(state()).map.background; }

CellRange Art::cells_in(std::size_t layer, const Rect& area) const {
  const sim::Map& map = def_of(state()).map;
  const Vec2 offset = layers_[checked_layer(layers_, layer)].offset;
  const Rect reach = sim::moved(state()->tiles->compiled().tile_reach(), offset);
  if (std::isnan(area.right()) || std::isnan(area.bottom()))
    throw Error("cells_in: the area is not a number");
  const auto [first, last] = map.cells_reaching(area, reach);
  return {first, last};
}

std::optional<TileView> Art::tile(std::size_t layer, Cell cell) const {
  const sim::WorldDef& def = def_of(state());
  const sim::PlacedTile placed = state()->tiles->at({checked_layer(layers_, layer), cell});
  if (placed == sim::PlacedTile{}) return std::nullopt;
  TileView tile{.picture = picture_of(state(), images_, placed.gid)};
  if (placed.tile_class != sim::no_class) tile.tile_class = def.classes[placed.tile_class].name;
  if (tile.picture) {
    const Rect corner = sim::moved(def.map.area_of(cell), layers_[layer].offset);
    tile.picture->area = sim::moved(tile.picture->area, {corner.x, corner.y});
  }
  return tile;
}

std::vector<Outline> Art::shape(std::size_t layer, Cell cell) const {
  const sim::TilePlace place{checked_layer(layers_, layer), cell};
  const sim::PlacedTile placed = state()->tiles->at(place);
  std::vector<Outline> parts;
  if (placed == sim::PlacedTile{}) return parts;
  for (const sim::Convex& part : state()->tiles->shape_of({place, placed})) parts.push_back(outline_of(part));
  return parts;
}

std::optional<Picture> Art::sprite(const BodyView& body) const {
  const sim::Kind& kind = kind_of(state(), body);
  const std::optional<sim::SpriteChoice> choice = sdk::choose_sprite(*state(), kind, body);
  if (!choice) return std::nullopt;
  std::optional<Picture> picture = choice->image ? whole_picture(images_, *choice->image, tile_pixels_.x)
                                                 : picture_of(state(), images_, choice->gid);
  if (!picture) return std::nullopt;
  const bool keeps_picture_size = kind.sprite_size == Vec2{};
  Vec2 size = keeps_picture_size ? Vec2{picture->area.width, picture->area.height} : kind.sprite_size;
  // Without a map, a pixel has no size of its own. So the image is scaled until it covers the body.
  if (keeps_picture_size && choice->image && def_of(state()).map.tile_pixels == Vec2{})
    size = size * std::max(kind.outline.width / size.x, kind.outline.height / size.y);
  picture->area = Rect::around(body.position, size);
  if (!side_on(body)) {
    picture->angle = body.angle;
  } else if (std::abs(body.angle) > 90) {
    picture->flips.x = !picture->flips.x;
  }
  return picture;
}

float Art::z(const BodyView& body) const { return kind_of(state(), body).z; }

std::vector<Outline> Art::shape(const BodyView& body) const {
  const sim::Kind& kind = kind_of(state(), body);
  const float angle = kind.shape_turns() ? body.angle : 0;
  std::vector<Outline> parts;
  parts.reserve(kind.shape.size());
  for (const sim::Convex& part : kind.shape) parts.push_back(outline_of(placed(part, body.position, angle)));
  return parts;
}

std::vector<PartView> Art::parts(const BodyView& body) const {
  const sim::Kind& kind = kind_of(state(), body);
  std::vector<PartView> views;
  for (const sim::Part& part : kind.parts) views.push_back({part.name, part.filter.sensor});
  for_each_piece(kind, sim::Motion{.position = body.position, .angle = body.angle},
                 [&](sim::PartIndex part, const sim::Convex& piece) {
                   if (part > 0) views[part - 1U].shape.push_back(outline_of(piece));
                 });
  return views;
}

Surface Art::surface(std::string_view tile_class) const {
  const sim::WorldDef& def = def_of(state());
  return def.classes[def.class_named(tile_class)].material.surface;
}

Surface Art::surface(const BodyView& body) const { return kind_of(state(), body).material.surface; }

std::optional<Vec2> Art::line(const BodyView& body) const {
  const std::optional<sim::Line>& line = kind_of(state(), body).line;
  if (!line || (!line->when.empty() && body.number(line->when) == 0)) return std::nullopt;
  const auto coordinate = [&](const std::string& name) {
    return static_cast<float>(std::clamp<double>(body.number(name), -sim::world_limit, sim::world_limit));
  };
  return Vec2{coordinate(line->to_x), coordinate(line->to_y)};
}

std::optional<Swing> Art::swing(const BodyView& body, int weapon) const {
  const std::vector<sim::Weapon>& weapons = kind_of(state(), body).weapons;
  const auto index = static_cast<std::size_t>(weapon);
  if (index >= weapons.size() || weapons[index].arc == 0) return std::nullopt;
  return Swing{weapons[index].arc, weapons[index].ray};
}

bool Art::side_on(const BodyView& body) const { return kind_of(state(), body).side_on; }

bool Art::aims(const BodyView& body) const {
  const sim::Kind& kind = kind_of(state(), body);
  const Settings::Entry faces_aim{"face", std::string("aim")};
  return kind.move && std::ranges::any_of(kind.move->settings, [&](const Settings::Entry& entry) {
           return entry.key == faces_aim.key && entry.value == faces_aim.value;
         });
}

const Values& Art::first_values(const BodyView& body) const { return kind_of(state(), body).values; }

}  // namespace tilewire
