#include "net/world/kind_codec.hpp"

namespace tilewire::net {
namespace {

using net::decode;
using net::encode;

void encode(const sim::Move& move, v1::Move& out) {
  out.set_type(move.type);
  if (move.script) out.set_script(*move.script);
  for (const Settings::Entry& entry : move.settings) {
    v1::Value& value = *out.add_settings();
    value.set_name(entry.key);
    if (const auto* flag = std::get_if<bool>(&entry.value)) value.set_flag(*flag);
    if (const auto* text = std::get_if<std::string>(&entry.value)) value.set_text(*text);
    if (const auto* amount = std::get_if<double>(&entry.value)) value.set_number(*amount);
  }
}

sim::Move decode(const v1::Move& move) {
  sim::Move result{.type = move.type(), .script = when(move.has_script(), move.script())};
  for (const v1::Value& value : move.settings()) {
    Settings::Entry& entry =
        result.settings.emplace_back(Settings::Entry{value.name(), value.flag(), "the server's game"});
    if (value.has_text()) entry.value = value.text();
    if (value.has_number()) entry.value = value.number();
  }
  return result;
}

void encode(const sim::Weapon& weapon, v1::Weapon& out) {
  out.set_button(weapon.button);
  out.set_cooldown(weapon.cooldown);
  if (weapon.spawns) out.set_spawns(*weapon.spawns);
  out.set_speed(weapon.speed);
  out.set_ray(weapon.ray);
  if (weapon.hits) encode(*weapon.hits, *out.mutable_hits());
  if (weapon.count != 1) out.set_count(weapon.count);
  out.set_spread(weapon.spread);
  out.set_ammo(weapon.ammo);
  out.set_recoil(weapon.recoil);
  out.set_knockback(weapon.knockback);
  out.set_arc(weapon.arc);
}

sim::Weapon decode(const v1::Weapon& weapon) {
  return {.button = weapon.button(),
          .cooldown = weapon.cooldown(),
          .spawns = when(weapon.has_spawns(), weapon.spawns()),
          .speed = weapon.speed(),
          .ray = weapon.ray(),
          .hits = when(weapon.has_hits(), decode(weapon.hits())),
          .count = weapon.has_count() ? weapon.count() : 1,
          .spread = weapon.spread(),
          .ammo = weapon.ammo(),
          .recoil = weapon.recoil(),
          .knockback = weapon.knockback(),
          .arc = weapon.arc()};
}

void encode_presentation(const sim::Kind& kind, v1::Kind& out) {
  for (const sim::SpriteChoice& choice : kind.sprite_choices) {
    v1::SpriteChoice& to = *out.add_sprite_choices();
    to.set_gid(choice.gid);
    if (choice.image) to.set_image(*choice.image);
    to.set_team(number(choice.team));
    if (choice.when) encode("", *choice.when, *to.mutable_when());
    to.set_motion(choice.motion);
  }
  out.set_sprite_by(kind.sprite_by);
  out.set_z(kind.z);
  if (kind.sounds.spawn) out.set_spawn_sound(*kind.sounds.spawn);
  if (kind.sounds.remove) out.set_remove_sound(*kind.sounds.remove);
  if (kind.sounds.ray) out.set_ray_sound(*kind.sounds.ray);
  if (!kind.line) return;
  out.mutable_line()->set_to_x(kind.line->to_x);
  out.mutable_line()->set_to_y(kind.line->to_y);
  out.mutable_line()->set_when(kind.line->when);
}

void decode_presentation(const v1::Kind& kind, sim::Kind& out) {
  for (const v1::SpriteChoice& choice : kind.sprite_choices()) {
    out.sprite_choices.push_back({choice.gid(), when(choice.has_image(), choice.image()),
                                  decode_team(choice.team(), sim::max_teams), decode(choice.when()),
                                  choice.motion()});
  }
  out.sprite_by = kind.sprite_by();
  out.z = kind.z();
  if (kind.has_line()) out.line = {kind.line().to_x(), kind.line().to_y(), kind.line().when()};
  out.sounds = {when(kind.has_spawn_sound(), kind.spawn_sound()),
                when(kind.has_remove_sound(), kind.remove_sound()),
                when(kind.has_ray_sound(), kind.ray_sound())};
}

void encode(const sim::Part& part, v1::Part& out) {
  out.set_name(part.name);
  encode(part.filter, *out.mutable_filter());
  encode(part.material, *out.mutable_surface());
  encode(part.shape, *out.mutable_shape());
}

sim::Part decode(const v1::Part& part) {
  return {part.name(), decode(part.filter()), decode(part.surface()), decode(part.shape())};
}

}  // namespace

void encode(const sim::Material& material, v1::Surface& out) {
  out.set_friction(material.friction);
  out.set_restitution(material.restitution);
  out.set_one_way(material.one_way);
  if (material.spring) encode(*material.spring, *out.mutable_spring());
  const Surface& surface = material.surface;
  if (surface.speed != 1) out.set_speed(surface.speed);
  if (surface.grip != 1) out.set_grip(surface.grip);
  if (surface.push != Vec2{}) encode(surface.push, *out.mutable_push());
  out.set_climb(surface.climb);
}

sim::Material decode(const v1::Surface& material) {
  return {material.friction(),
          material.restitution(),
          material.one_way(),
          when(material.has_spring(), decode(material.spring())),
          {material.has_speed() ? material.speed() : 1, material.has_grip() ? material.grip() : 1,
           decode(material.push()), material.climb()}};
}

void encode(const sim::Shape& shape, Repeated<v1::Convex>& out) {
  for (const sim::Convex& piece : shape) {
    v1::Convex& convex = *out.Add();
    convex.set_radius(piece.radius);
    for (const Vec2 point : piece.points()) {
      convex.add_points(point.x);
      convex.add_points(point.y);
    }
  }
}

sim::Shape decode(const Repeated<v1::Convex>& pieces) {
  sim::Shape shape;
  for (const v1::Convex& convex : pieces) {
    require(convex.points_size() <= 2 * static_cast<int>(sim::max_convex_points), "shape");
    sim::Convex& piece = shape.emplace_back(sim::Convex{.radius = convex.radius()});
    for (int i = 0; i + 1 < convex.points_size(); i += 2)
      piece.storage[piece.count++] = {convex.points(i), convex.points(i + 1)};
  }
  return shape;
}

void encode(const sim::Kind& kind, v1::Kind& out) {
  out.set_name(kind.name);
  encode(kind.filter, *out.mutable_filter());
  encode(kind.material, *out.mutable_surface());
  encode(kind.shape, *out.mutable_shape());
  encode(kind.outline, *out.mutable_outline());
  out.set_type(static_cast<v1::BodyType>(kind.type));
  out.set_mass(kind.mass);
  out.set_fixed_rotation(kind.fixed_rotation);
  out.set_damping(kind.damping);
  out.set_gravity_scale(kind.gravity_scale);
  out.set_bullet(kind.bullet);
  if (kind.path) {
    for (const Vec2 point : kind.path->points) encode(point, *out.mutable_path()->add_points());
    out.mutable_path()->set_speed(kind.path->speed);
    out.mutable_path()->set_loops(kind.path->loops);
  }
  if (kind.move) encode(*kind.move, *out.mutable_move());
  for (const sim::Weapon& weapon : kind.weapons) encode(weapon, *out.add_weapons());
  if (kind.lifetime) out.set_lifetime(*kind.lifetime);
  if (kind.hits_owner_after) out.set_hits_owner_after(*kind.hits_owner_after);
  out.set_veto(kind.veto);
  if (kind.veto_script) out.set_veto_script(*kind.veto_script);
  for (const auto& value : kind.values) add_value(value, kind.booleans, *out.mutable_values());
  out.set_predict_always(kind.predict_always);
  out.mutable_sprites()->Assign(kind.sprites.begin(), kind.sprites.end());
  encode(kind.sprite_size, *out.mutable_sprite_size());
  out.set_shoves(kind.shoves);
  out.set_knockback(kind.knockback);
  for (const sim::Part& part : kind.parts) encode(part, *out.add_parts());
  encode_presentation(kind, out);
}

sim::Kind decode(const v1::Kind& kind) {
  sim::Path path{.speed = kind.path().speed(), .loops = kind.path().loops()};
  for (const v1::Vec2& point : kind.path().points()) path.points.push_back(decode(point));
  sim::Kind result{.name = kind.name(),
                   .filter = decode(kind.filter()),
                   .material = decode(kind.surface()),
                   .shape = decode(kind.shape()),
                   .outline = decode(kind.outline()),
                   .type = decode(kind.type()),
                   .mass = kind.mass(),
                   .fixed_rotation = kind.fixed_rotation(),
                   .damping = kind.damping(),
                   .gravity_scale = kind.gravity_scale(),
                   .bullet = kind.bullet(),
                   .path = when(kind.has_path(), path),
                   .move = when(kind.has_move(), decode(kind.move())),
                   .lifetime = when(kind.has_lifetime(), kind.lifetime()),
                   .hits_owner_after = when(kind.has_hits_owner_after(), kind.hits_owner_after()),
                   .veto = kind.veto(),
                   .veto_script = when(kind.has_veto_script(), kind.veto_script()),
                   .values = decode(kind.values()),
                   .booleans = decode_booleans(kind.values()),
                   .predict_always = kind.predict_always(),
                   .sprites = {kind.sprites().begin(), kind.sprites().end()},
                   .sprite_size = decode(kind.sprite_size()),
                   .shoves = kind.shoves(),
                   .knockback = kind.knockback()};
  for (const v1::Part& part : kind.parts()) result.parts.push_back(decode(part));
  for (const v1::Weapon& weapon : kind.weapons()) result.weapons.push_back(decode(weapon));
  decode_presentation(kind, result);
  return result;
}

}  // namespace tilewire::net
