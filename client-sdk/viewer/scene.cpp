#include "scene.hpp"

#include "hud.hpp"

namespace tilewire::viewer {
namespace {

constexpr Seconds flash_time{0.25};
constexpr std::size_t max_flashes = 256;
/// In tiles.
constexpr float hit_radius = 0.45F;
constexpr float death_radius = 1.4F;
constexpr int circle_sides = 24;
/// In pixels.
constexpr float stroke = 3;
constexpr float figure_stroke = 2;
constexpr float normal_length = 14;
constexpr Vec2 health_bar{30, 4};
constexpr float label_height = health_bar.y + Canvas::line_height + 2;
/// For static bodies, which often only mark an area of a map that already has its own art.
constexpr float faint_opacity = 0.35F;
/// For the grid, and scenery without art, which must not look like an obstacle.
constexpr float backdrop_opacity = 0.08F;
constexpr float part_lightness = 0.3F;
constexpr float sensor_part_opacity = 0.5F;

std::string name_of(const Party& party) {
  return party.part().empty() ? party.kind() : party.kind() + "." + party.part();
}

}  // namespace

Scene::Scene(Canvas& canvas, const Camera& camera, const MatchView& view)
    : canvas_(canvas), camera_(camera), view_(view), art_(view), textures_(art_.images()) {}

void Scene::update(Seconds elapsed) {
  for (Flash& flash : flashes_) flash.age += elapsed;
  for (const Event& event : view_.events()) {
    if (const auto* ray = event.as<RayShot>()) show_ray(*ray, event.tick());
    if (const auto* fired = event.as<WeaponFired>()) show_own_swing(*fired);
    const auto* gone = event.as<BodyRemoved>();
    if (gone == nullptr || gone->why == Removal::out_of_view) continue;
    if (gone->body.player() != PlayerId::none) {
      flashes_.push_back({.at = gone->position, .radius = death_radius});
    } else if (gone->why == Removal::touched) {
      flashes_.push_back({.at = gone->position, .radius = hit_radius});
    }
  }
  while (!flashes_.empty() && (flashes_.front().age > flash_time || flashes_.size() > max_flashes))
    flashes_.pop_front();
}

void Scene::show_ray(const RayShot& ray, Tick tick) {
  Flash flash{.at = ray.to, .radius = ray.hit ? hit_radius : 0};
  const BodyView* body = view_.body(ray.shooter.id());
  const std::optional<Swing> swing = body != nullptr ? art_.swing(*body, ray.weapon) : std::nullopt;
  const std::tuple name{tick, ray.shooter.id(), ray.weapon};
  if (!swing) {
    flash.trail = {{ray.from, ray.to}};
  } else if (!body->own && std::exchange(last_swing_, name) != name) {
    // A miss goes through the middle of the arc, but a hit goes to what was hit.
    flash.trail = swing_figure(body->position, ray.hit ? body->angle : angle_of(ray.to - ray.from), *swing);
  }
  flashes_.push_back(std::move(flash));
}

void Scene::show_own_swing(const WeaponFired& fired) {
  const auto own = std::ranges::find_if(view_.bodies(), &BodyView::own);
  if (own == view_.bodies().end()) return;
  if (const std::optional<Swing> swing = art_.swing(*own, fired.weapon))
    flashes_.push_back({.trail = swing_figure(own->position, angle_of(fired.heading), *swing)});
}

template <class Visit>
void Scene::for_each_tile(std::size_t layer, Visit visit) const {
  const auto [first, last] = art_.cells_in(layer, camera_.visible());
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (const std::optional<TileView> tile = art_.tile(layer, {x, y})) visit(Cell{x, y}, *tile);
    }
  }
}

std::vector<Vec2> Scene::on_screen(const Outline& part, Vec2 shift) const {
  std::vector<Vec2> points = part.points;
  if (points.size() == 1) {
    points.clear();
    for (int i = 0; i < circle_sides; ++i)
      points.push_back(part.points[0] +
                       direction(360.0F * static_cast<float>(i) / circle_sides) * part.radius);
  }
  for (Vec2& point : points) point = camera_.to_screen(point + shift);
  return points;
}

bool Scene::draw_picture(const std::optional<Picture>& picture, float opacity) {
  SDL_Texture* texture = picture ? textures_.find(canvas_, *picture) : nullptr;
  if (texture != nullptr) canvas_.draw(*texture, camera_.to_screen(picture->area), picture->angle, opacity);
  return texture != nullptr;
}

void Scene::draw_shape(const std::vector<Outline>& shape, Colour colour) {
  for (const Outline& part : shape) {
    const std::vector<Vec2> points = on_screen(part);
    if (points.size() == 2) {
      canvas_.line(points[0], points[1], colour, stroke);
    } else {
      canvas_.fill(points, colour);
    }
  }
}

void Scene::draw_figure(const Figure& figure, Colour colour, float width) {
  for (const std::vector<Vec2>& line : figure) {
    for (std::size_t i = 1; i < line.size(); ++i)
      canvas_.line(camera_.to_screen(line[i - 1]), camera_.to_screen(line[i]), colour, width);
  }
}

// In a world with no tiles, nothing else would show that the camera moves.
void Scene::draw_grid() {
  const Rect map = view_.level().bounds();
  const Rect seen = camera_.visible();
  const auto rule = [&](Vec2 from, Vec2 to) {
    canvas_.line(camera_.to_screen(from), camera_.to_screen(to), grey.faded(backdrop_opacity));
  };
  const Cell first = view_.level().cell_at({std::max(map.x, seen.x), std::max(map.y, seen.y)});
  for (int x = first.x + 1; float(x) < std::min(map.right(), seen.right()); ++x)
    rule({float(x), map.y}, {float(x), map.bottom()});
  for (int y = first.y + 1; float(y) < std::min(map.bottom(), seen.bottom()); ++y)
    rule({map.x, float(y)}, {map.right(), float(y)});
}

void Scene::draw_layers(bool overhead) {
  for (std::size_t i = 0; i < art_.layers().size(); ++i) {
    const Layer& layer = art_.layers()[i];
    if (layer.overhead != overhead || layer.opacity == 0) continue;
    for_each_tile(i, [&](Cell cell, const TileView& tile) {
      if (draw_picture(tile.picture, layer.opacity)) return;
      const Colour colour =
          tile.tile_class.empty() ? grey.faded(backdrop_opacity) : name_colour(tile.tile_class);
      draw_shape(art_.shape(i, cell), colour.faded(layer.opacity));
    });
  }
}

void Scene::draw_ropes() {
  for (const BodyView& body : view_.bodies()) {
    if (const std::optional<Vec2> end = art_.line(body))
      draw_figure({{body.position, *end}}, rope_colour, stroke);
  }
  for (const JointView& joint : view_.joints()) {
    if (joint.type == JointType::rope) draw_figure(joint_figure(joint), rope_colour, stroke);
    if (joint.type == JointType::spring) draw_figure(joint_figure(joint), spring_colour, figure_stroke);
  }
}

void Scene::draw_body(const BodyView& body) {
  if (draw_picture(art_.sprite(body), 1)) return;
  // In a game without teams, the tag distinguishes bodies of the same kind.
  const std::string name = std::string(body.kind) + (body.tag ? std::to_string(*body.tag) : "");
  const Colour colour =
      body.team != Team::none || body.own ? team_colour(view_.level(), body.team) : name_colour(name);
  const float opacity = body.type == BodyType::fixed ? faint_opacity : 1;
  draw_shape(art_.shape(body), colour.faded(opacity));
  for (const PartView& part : art_.parts(body)) {
    if (!part.sensor) draw_shape(part.shape, colour.faded(opacity));
    draw_shape(part.shape, white.faded(opacity * (part.sensor ? sensor_part_opacity : part_lightness)));
  }
  if (body.player == PlayerId::none) return;
  const Vec2 nose = direction(body.angle) * (std::min(body.bounds.width, body.bounds.height) / 2);
  canvas_.line(camera_.to_screen(body.position), camera_.to_screen(body.position + nose), dark_background,
               stroke);
}

void Scene::draw_label(const BodyView& body) {
  Vec2 top = camera_.to_screen(Vec2{body.position.x, body.bounds.y}) - Vec2{0, stroke};
  // With no room above the body, the label goes below.
  if (top.y - label_height < camera_.to_screen(camera_.visible()).y)
    top.y += body.bounds.height * camera_.scale() + label_height + 2 * stroke;
  const bool is_player = body.player != PlayerId::none;
  const double health = body.number("health");
  const double full = std::max(health, number_in(art_.first_values(body), "health"));
  if (body.values->contains("health") && full > 0 && (is_player || health < full)) {
    const auto share = static_cast<float>(health / full);
    top.y -= health_bar.y;
    const Rect bar{std::round(top.x - health_bar.x / 2), std::round(top.y), health_bar.x, health_bar.y};
    canvas_.fill(Rect::around(bar.centre(), health_bar + Vec2{2, 2}), panel);
    if (share > 0) canvas_.fill({bar.x, bar.y, bar.width * share, bar.height}, share > 0.5F ? green : orange);
  }
  if (const PlayerInfo* player = view_.player(body.player)) {
    const Colour colour = body.own ? yellow : team_colour(view_.level(), body.team);
    top.y -= Canvas::line_height + 2;
    const std::string name = player->name + std::string(player->bot ? bot_mark : "");
    const Vec2 size{static_cast<float>(name.size()) * Canvas::letter_width + 4, Canvas::line_height};
    canvas_.fill({top.x - size.x / 2, top.y, size.x, size.y}, panel);
    canvas_.text(top, name, {colour, Align::centre});
  }
}

void Scene::draw_flash(const Flash& flash) {
  const auto spent = static_cast<float>(flash.age / flash_time);
  draw_figure(flash.trail, yellow.faded(1 - spent), stroke);
  const float radius = flash.radius * (1 + spent) / 2;
  draw_shape({{{flash.at}, radius}}, orange.faded(1 - spent));
  draw_shape({{{flash.at}, radius / 2}}, white.faded(1 - spent));
}

void Scene::draw_surface(const Surface& surface, const Rect& area) {
  for (const Mark& mark : surface_marks(surface, area)) draw_figure(mark.figure, mark.colour, figure_stroke);
}

void Scene::draw() {
  const Rect map = camera_.to_screen(view_.level().bounds());
  const std::uint32_t background = art_.background();
  canvas_.fill(map, plain_ground);
  if (background != 0) canvas_.fill(map, {background & 0xFFFFFF, static_cast<float>(background >> 24) / 255});
  if (art_.layers().empty()) draw_grid();
  draw_layers(false);
  draw_ropes();
  // Players are drawn over other bodies, and carried bodies are drawn over players.
  const auto depth = [](const BodyView& body) {
    return body.carrier != BodyId::none ? 2 : body.player != PlayerId::none ? 1 : 0;
  };
  for (const int level : {0, 1, 2}) {
    for (const BodyView& body : view_.bodies()) {
      if (depth(body) == level) draw_body(body);
    }
  }
  draw_layers(true);
  for (const Flash& flash : flashes_) draw_flash(flash);
  for (const BodyView& body : view_.bodies()) draw_label(body);
}

void Scene::draw_overlay() {
  canvas_.fill(camera_.to_screen(view_.level().bounds()), dark_background.faded(faint_opacity));
  for (std::size_t layer = 0; layer < art_.layers().size(); ++layer) {
    for_each_tile(layer, [&](Cell cell, const TileView& tile) {
      if (tile.tile_class.empty()) return;
      for (const Outline& part : art_.shape(layer, cell)) canvas_.outline(on_screen(part), cyan.faded(0.6F));
      const Rect area = view_.level().area_of(cell);
      draw_surface(art_.surface(tile.tile_class),
                   Rect::around(area.centre() + art_.layers()[layer].offset, {area.width, area.height}));
    });
  }
  for (const BodyView& body : view_.bodies()) {
    for (const Outline& part : art_.shape(body)) {
      canvas_.outline(on_screen(part, body.server_position - body.position), pink);
      canvas_.outline(on_screen(part), green);
    }
    for (const PartView& part : art_.parts(body)) {
      for (const Outline& piece : part.shape) canvas_.outline(on_screen(piece), orange);
    }
    draw_surface(art_.surface(body), body.bounds);
  }
  for (const JointView& joint : view_.joints()) draw_figure(joint_figure(joint), purple, figure_stroke);
  for (const Contact& contact : view_.contacts()) {
    const Vec2 point = camera_.to_screen(contact.point);
    const Colour colour = contact.solid ? red : yellow;
    canvas_.fill(Rect::around(point, {2 * stroke, 2 * stroke}), colour);
    canvas_.line(point, point + contact.normal * normal_length, colour);
    canvas_.text(point + Vec2{stroke, stroke}, name_of(contact.a) + "-" + name_of(contact.b), {colour});
  }
}

}  // namespace tilewire::viewer
