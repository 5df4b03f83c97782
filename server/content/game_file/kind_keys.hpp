// Reads a `[kinds.NAME]` table.
#pragma once

#include <array>

#include "content/assets.hpp"
#include "content/config/config_node.hpp"
#include "content/game_file/filter_keys.hpp"
#include "content/tiled/map.hpp"
#include "sim/def/definition.hpp"

namespace tilewire::content {

inline constexpr std::array<std::string_view, 27> kind_keys{
    "box",    "circle",         "polygon",          "body",          "density",
    "mass",   "fixed_rotation", "damping",          "gravity_scale", "bullet",
    "path",   "move",           "weapons",          "lifetime",      "removed_by",
    "values", "predict",        "hits_owner_after", "sprite",        "veto",
    "z",      "sounds",         "shoves",           "joints",        "parts",
    "line",   "sprite_size"};

/// What a kind's keys may refer to.
struct KindContext {
  const sim::WorldDef* def = nullptr;
  const tiled::Map* map = nullptr;
  Assets* assets = nullptr;
  std::vector<std::string> kind_names{};
  /// The names of the kinds that are fired by a kind with `move`.
  std::vector<std::string> fired{};
};

/// The geometry that a body gets from its Tiled object.
struct ObjectGeometry {
  sim::Shape shape{};
  /// The object's own polyline or polygon, which is the path if the kind has a shape of its own.
  const tiled::Object* line = nullptr;
};

struct ParsedKind {
  sim::Kind kind{};
  /// Where the kind's path starts on the map. This is the default position of a body with no `at`.
  std::optional<Vec2> path_start{};
};

/// Whether a body or a Tiled object can override this key of its kind.
bool is_kind_key(std::string_view key);
bool has_own_shape(const ConfigNode& table);
/// Whether the table has a `path` that leaves its points to each body or object.
bool has_path_without_route(const ConfigNode& table);
ParsedKind read_kind(const ConfigNode& table, const KindContext& context,
                     const ObjectGeometry& geometry = {});
/// Returns the table with its entries replaced by those in `overrides`. The entries of `values`, `move`,
/// `path`, `sounds`, `surface`, `line` and a single joint are merged instead.
ConfigNode overridden(ConfigNode table, const ConfigNode& overrides);
/// Whether a `move` table names a controller in Lua.
bool has_script(const ConfigNode& move);
sim::Move read_move(const ConfigNode& table, Assets& assets);
BodyType read_body_type(const ConfigNode& node);
/// The table's `velocity`, or zero if it has none. Throws if it can have no effect on this kind.
Vec2 read_start_velocity(const ConfigNode& table, const sim::Kind& kind, const sim::WorldDef& def);
float read_angle(const ConfigNode& node);
/// Throws if the kind's shape cannot be a dynamic body's.
void require_solid_shape(const sim::Kind& kind);

}  // namespace tilewire::content
