#include "content/game_file/kind_keys.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/game_file/joint_keys.hpp"
#include "content/game_file/presentation_keys.hpp"
#include "content/game_file/shape_keys.hpp"
#include "content/game_file/weapon_keys.hpp"
#include "content/io/lua_files.hpp"
#include "content/object_shapes.hpp"
#include "sim/def/validation.hpp"

namespace tilewire::content {
namespace {

namespace limits = sim::limits;

constexpr float default_path_speed = 2;
constexpr std::array<std::string_view, 4> merged_keys{"values", "sounds", "surface", "line"};

void read_mass(const ConfigNode& table, sim::Kind& kind) {
  const ConfigNode* given = table.one_of({"density", "mass"});
  const float stated = given != nullptr ? given->real(limits::mass) : 1;
  const bool by_density = given != nullptr ? given->key == "density" : !kind.move;
  kind.mass = std::clamp(stated * (by_density ? sim::area(kind.shape) : 1),
                         static_cast<float>(limits::mass.least), static_cast<float>(limits::mass.most));
}

/// Finds a polyline by its name or by its id. Tiled writes an id for a property that refers to an object.
const tiled::Object& find_line(const ConfigNode& reference, const tiled::Map& map) {
  std::vector<std::string> names;
  for (const tiled::Object& object : map.objects) {
    if (object.points.size() < 2) continue;
    if (reference.is<std::string>() ? object.name == reference.text() : object.id == reference.integer())
      return object;
    names.push_back(object.name);
  }
  if (!reference.is<std::string>())
    reference.refuse("refers to an object that is not a polyline or a polygon");
  reference.refuse("has an " + sim::unknown_name("polyline", reference.text(), names));
}

void read_path(const ConfigNode& table, const KindContext& context, const ObjectGeometry& geometry,
               ParsedKind& read) {
  table.allow_keys({"points", "polyline", "speed", "repeat"});
  const ConfigNode* route = table.one_of({"points", "polyline"});
  const tiled::Object* line =
      route != nullptr && route->key == "polyline" ? &find_line(*route, *context.map) : nullptr;
  if (route == nullptr) line = geometry.line;
  if (route == nullptr && line == nullptr) table.refuse(R"(needs "points" or "polyline")");
  if (line != nullptr && line->points.size() > limits::path_points) {
    table.refuse(fmt::format("follows the line at {}, which has {} points, and the limit is {}", line->place,
                             line->points.size(), limits::path_points));
  }

  sim::Path path{.points = line != nullptr ? describe_object(*context.map, *line).points
                                           : read_points(*route, 2, limits::path_points),
                 .speed = default_path_speed,
                 .loops = line != nullptr && line->form == tiled::Form::polygon};
  if (const ConfigNode* speed = table.find("speed")) path.speed = read_speed(*speed, *context.def);
  if (const ConfigNode* repeat = table.find("repeat")) path.loops = repeat->choice({"bounce", "loop"}) == 1;
  const Vec2 start = path.points.front();
  for (Vec2& point : path.points) point -= start;
  read.path_start = start;
  read.kind.path = std::move(path);
}

/// `path = "name"` is short for `path = { polyline = "name" }`.
ConfigNode as_path_table(const ConfigNode& path) {
  if (path.is<ConfigNode::Table>()) return path;
  ConfigNode table{.items = {path}, .key = path.key, .place = path.place};
  table.items.front().key = path.is<ConfigNode::List>() ? "points" : "polyline";
  return table;
}

void read_values(const ConfigNode& table, sim::Kind& kind) {
  Values& values = kind.values;
  for (const ConfigNode& entry : table.entries()) {
    if (entry.is<ConfigNode::List>() || entry.is<ConfigNode::Table>())
      entry.refuse("must be a number, some text, true or false");
    if (entry.is<bool>()) kind.booleans.push_back(entry.key);
    if (entry.is<std::string>()) {
      values[entry.key] = entry.text();
    } else {
      values[entry.key] =
          entry.is<bool>() ? static_cast<double>(entry.flag()) : entry.number({-1e300, 1e300});
    }
  }
  if (sim::value_bytes(values) > limits::value_bytes)
    table.refuse(
        fmt::format("take {} bytes, and the limit is {}", sim::value_bytes(values), limits::value_bytes));
}

void read_physics(const ConfigNode& table, sim::Kind& kind) {
  kind.type = kind.filter.sensor ? BodyType::fixed : BodyType::dynamic;
  kind.fixed_rotation = kind.move.has_value();
  if (const ConfigNode* body = table.find("body")) kind.type = read_body_type(*body);
  if (const ConfigNode* fixed = table.find("fixed_rotation")) kind.fixed_rotation = fixed->flag();
  if (const ConfigNode* damping = table.find("damping")) kind.damping = damping->real(limits::damping);
  if (const ConfigNode* scale = table.find("gravity_scale"))
    kind.gravity_scale = scale->real(limits::gravity_scale);
  if (const ConfigNode* bullet = table.find("bullet")) kind.bullet = bullet->flag();
  if (const ConfigNode* shoves = table.find("shoves")) kind.shoves = shoves->flag();
  if (kind.shoves && !kind.move)
    table.at("shoves").refuse(R"(has no effect without "move": any other dynamic body pushes already)");
  if (kind.move && kind.type != BodyType::dynamic)
    table.at("move").refuse("has no effect unless the body is dynamic");
  if (kind.type == BodyType::dynamic) table.located([&] { require_solid_shape(kind); });
}

void read_gameplay(const ConfigNode& table, const KindContext& context, sim::Kind& kind) {
  const sim::WorldDef& def = *context.def;
  if (const ConfigNode* weapons = table.find("weapons")) kind.weapons = read_weapons(*weapons, context);
  if (const ConfigNode* joints = table.find("joints")) kind.joints = read_joints(*joints, context);
  if (const ConfigNode* life = table.find("lifetime"))
    kind.lifetime = std::max(1, def.ticks(life->number({1e-6, limits::seconds.most})));
  if (const ConfigNode* delay = table.find("hits_owner_after"))
    kind.hits_owner_after = def.ticks(delay->number(limits::seconds));
  if (const ConfigNode* values = table.find("values")) read_values(*values, kind);
  if (const ConfigNode* predict = table.find("predict"))
    kind.predict_always = predict->choice({"near", "always"}) == 1;
  if (const ConfigNode* veto = table.find("veto")) {
    kind.veto = veto->text();
    if (names_a_script(kind.veto)) kind.veto_script = context.assets->script_named(*veto);
  }
}

/// A table, as from the Tiled property `joints.to`, adds to a single joint unless it is of another type.
bool adds_to_joint(const ConfigNode& old, const ConfigNode& entry) {
  if (!entry.is<ConfigNode::Table>() || old.one_or_many().size() != 1) return false;
  const ConfigNode* old_type = old.one_or_many().front().find("type");
  const ConfigNode* type = entry.find("type");
  return old_type == nullptr || type == nullptr || type->text() == old_type->text();
}

}  // namespace

bool has_own_shape(const ConfigNode& table) { return table.one_of({"box", "circle", "polygon"}) != nullptr; }

bool has_path_without_route(const ConfigNode& table) {
  const ConfigNode* path = table.find("path");
  return path != nullptr && path->is<ConfigNode::Table>() && path->one_of({"points", "polyline"}) == nullptr;
}

bool is_kind_key(std::string_view key) {
  return std::ranges::any_of(std::array<Keys, 3>{filter_keys, material_keys, kind_keys},
                             [&](Keys keys) { return std::ranges::find(keys, key) != keys.end(); });
}

bool has_script(const ConfigNode& move) {
  const ConfigNode* script = move.is<ConfigNode::Table>() ? move.find("script") : nullptr;
  return script != nullptr && script->is<std::string>() && names_a_script(script->text());
}

sim::Move read_move(const ConfigNode& table, Assets& assets) {
  // Beside `type`, any other `script` is a setting of that controller.
  const ConfigNode* choice = has_script(table) ? table.one_of({"type", "script"}) : table.find("type");
  if (choice == nullptr) choice = table.find("script");
  if (choice == nullptr) table.refuse(R"(needs "type" or "script")");
  sim::Move move{choice->text(), table.settings(), table.place};
  std::erase_if(move.settings, [&](const Settings::Entry& entry) { return entry.key == choice->key; });
  if (choice->key == "script") {
    move.script = assets.script_named(*choice);
    move.type = assets.base_of_controller(*move.script);
  } else if (names_a_script(move.type)) {
    choice->refuse(fmt::format("names a Lua file, so write script = \"{}\"", move.type));
  }
  return move;
}

BodyType read_body_type(const ConfigNode& node) {
  return static_cast<BodyType>(node.choice({"dynamic", "kinematic", "static"}));
}

float read_angle(const ConfigNode& node) { return node.real(sim::limits::degrees); }

Vec2 read_start_velocity(const ConfigNode& table, const sim::Kind& kind, const sim::WorldDef& def) {
  const ConfigNode* node = table.find("velocity");
  if (node == nullptr) return {};
  const Vec2 velocity = read_velocity(*node, def);
  if (velocity != Vec2{} && (kind.type == BodyType::fixed || kind.path))
    node->refuse("has no effect on a static body, or on one with a path");
  return velocity;
}

void require_solid_shape(const sim::Kind& kind) {
  if (std::ranges::any_of(kind.shape, [](const sim::Convex& part) { return part.count == 2; })) {
    throw Error(fmt::format(R"("{}" has a line for its shape, so it cannot be dynamic; set body = "static")",
                            kind.name));
  }
}

ParsedKind read_kind(const ConfigNode& table, const KindContext& context, const ObjectGeometry& geometry) {
  ParsedKind read{.kind = {.name = table.key, .filter = default_filter(table, *context.def)}};
  sim::Kind& kind = read.kind;
  if (const ConfigNode* move = table.find("move")) kind.move = read_move(*move, *context.assets);
  kind.filter.team_group = kind.move || sim::index_of(context.fired, kind.name);
  if (kind.move) kind.material.friction = 0;
  read_filter(table, *context.def, kind.filter);
  read_material(table, *context.def, kind.filter, kind.material);
  read_shape(table, geometry.shape, kind);
  read_parts(table, *context.def, kind);
  read_mass(table, kind);
  read_physics(table, kind);
  read_gameplay(table, context, kind);
  read_presentation(table, context, kind);
  if (const ConfigNode* path = table.find("path")) {
    if (kind.type != BodyType::kinematic) path->refuse("has no effect unless body = \"kinematic\"");
    read_path(as_path_table(*path), context, geometry, read);
  }
  return read;
}

ConfigNode overridden(ConfigNode table, const ConfigNode& overrides) {
  const auto rival = [](std::string_view a, std::string_view b) {
    const auto shape = [](std::string_view key) {
      return key == "box" || key == "circle" || key == "polygon";
    };
    const auto weight = [](std::string_view key) { return key == "mass" || key == "density"; };
    const auto route = [](std::string_view key) { return key == "points" || key == "polyline"; };
    return a == b || (shape(a) && shape(b)) || (weight(a) && weight(b)) || (route(a) && route(b));
  };
  std::vector<ConfigNode> replacements = overrides.entries();
  for (ConfigNode& entry : replacements) {
    const ConfigNode* old = table.find(entry.key);
    if (old == nullptr) continue;
    const bool same_controller = entry.key == "move" && entry.find("type") == nullptr && !has_script(entry);
    if (entry.key == "path") entry = overridden(as_path_table(*old), as_path_table(entry));
    if (std::ranges::count(merged_keys, entry.key) > 0 || same_controller) entry = overridden(*old, entry);
    if (entry.key == "joints" && adds_to_joint(*old, entry))
      entry = overridden(old->one_or_many().front(), entry);
  }
  for (const ConfigNode& entry : replacements)
    std::erase_if(table.items, [&](const ConfigNode& old) { return rival(old.key, entry.key); });
  table.items.insert(table.items.end(), replacements.begin(), replacements.end());
  return table;
}

}  // namespace tilewire::content
