// The definition of a game's world. The server compiles it from the game file and the map, and sends it to
// clients.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/def/filter.hpp"
#include "sim/def/joint.hpp"
#include "sim/def/names.hpp"
#include "sim/def/presentation.hpp"
#include "sim/def/script.hpp"
#include "sim/math/geometry.hpp"
#include "tilewire/settings.hpp"
#include "tilewire/types.hpp"

namespace tilewire::sim {

inline constexpr std::size_t max_teams = 32;
inline constexpr std::size_t max_buttons = 32;
inline constexpr std::size_t max_weapons = 4;
/// The most shots or rays that a weapon fires at once.
inline constexpr std::uint32_t max_pellets = 64;
inline constexpr std::size_t max_parts = 16;
inline constexpr std::size_t max_tile_classes = 64;
inline constexpr std::size_t max_match_values = 256;
inline constexpr std::size_t max_players = 4096;
inline constexpr std::size_t max_layers = 256;
inline constexpr int max_tick_rate = 240;
/// How far from the origin a map may reach, in cells.
inline constexpr int max_map_reach = 8192;
/// The most cells of all layers together.
inline constexpr std::size_t max_cells = std::size_t{1} << 25;
/// How far from its cell a tile may reach, in tiles, by its size or its tileset's offset.
inline constexpr float max_tile_reach = 256;

using KindIndex = std::uint32_t;
using ClassIndex = std::uint8_t;
inline constexpr ClassIndex no_class = 0xFF;
/// Bit N is tile class N.
using ClassSet = std::uint64_t;
constexpr ClassSet class_bit(ClassIndex index) { return index == no_class ? 0 : ClassSet{1} << index; }

struct Material {
  float friction = 0.2F;
  float restitution = 0;
  bool one_way = false;
  std::optional<Vec2> spring{};
  Surface surface{};
};

/// 0 is a body's own shape, and N is the Nth of its kind's `parts`.
using PartIndex = std::uint8_t;

/// A further shape of a body. It has the body's team, adds no mass, and turns as the body faces.
struct Part {
  std::string name{};
  Filter filter{};
  Material material{};
  Shape shape{};
};

struct TileClass {
  std::string name{};
  Filter filter{};
  Material material{};
  bool per_cell = false;
  bool conceals = false;
};

struct Path {
  std::vector<Vec2> points{};  ///< Relative to where the body starts.
  float speed = 0;
  bool loops = false;
};

struct Move {
  /// With a script, this is the controller that runs before it, or "".
  std::string type{};
  std::vector<Settings::Entry> settings{};
  std::string place{};
  /// An index into `WorldDef::scripts`.
  std::optional<std::uint32_t> script{};
};

/// What a controller has declared while it was set up.
struct ControllerTraits {
  /// One for each of its slots. A slot without a name has "".
  std::vector<std::string> slot_names{};
  /// The slots that have the name of one of the kind's values.
  std::vector<std::uint8_t> shared_slots{};
  /// The ticks in which a knockback fades. It is 0 for a controller that leaves impulses in the velocity.
  std::int32_t recovery = 0;
};

struct Weapon {
  Buttons button = 0;
  std::int32_t cooldown = 1;  ///< In ticks.
  std::optional<KindIndex> spawns{};
  float speed = 0;
  float ray = 0;
  /// What the ray can hit. By default, everything that the shooter collides with.
  std::optional<Mask> hits{};
  std::uint32_t count = 1;
  float spread = 0;  ///< In degrees.
  /// The name of the value that firing takes 1 from, or "".
  std::string ammo{};
  float recoil = 0;
  /// A shot gets this from its own kind, because its shooter may be gone when it hits.
  float knockback = 0;
  /// Above 0, the weapon is a swing over so many degrees, and `ray` is its reach.
  float arc = 0;
};

/// A type of body. A body that overrides some keys gets a kind of its own, with the same name.
struct Kind {
  std::string name{};
  Filter filter{};
  Material material{};
  Shape shape{};
  /// The bounding box of the shape as the game file gives it. A box with a controller is built a little
  /// smaller.
  Rect outline{};
  BodyType type = BodyType::dynamic;
  float mass = 1;
  bool fixed_rotation = false;
  float damping = 0;
  float gravity_scale = 1;
  bool bullet = false;
  std::optional<Path> path{};
  std::optional<Move> move{};
  std::vector<Weapon> weapons{};
  std::optional<std::int32_t> lifetime{};          ///< In ticks.
  std::optional<std::int32_t> hits_owner_after{};  ///< In ticks.
  std::string veto{};
  /// If the veto is a script, its index in `WorldDef::scripts`.
  std::optional<std::uint32_t> veto_script{};
  Values values{};
  /// The names of the values that were given as true or false. They are 1 and 0 in every language but Lua.
  std::vector<std::string> booleans{};
  bool predict_always = false;
  /// One tile for all, or one for each team.
  std::vector<Gid> sprites{};
  /// Zero for the tile's own size.
  Vec2 sprite_size{};
  /// If there are any, they replace `sprites`. The first one for the body's team is the default.
  std::vector<SpriteChoice> sprite_choices{};
  /// The name of the value that chooses among them, if any does. Then the body's motion chooses.
  std::string sprite_by{};
  float z = 0;
  KindSounds sounds{};
  std::optional<Line> line{};
  bool shoves = false;
  /// For a shot: the impulse on the body that it hits.
  float knockback = 0;
  std::vector<Part> parts{};
  /// Only the server has these. Clients get each body's own joints.
  std::vector<JointPlan> joints{};

  // `CompiledWorld` fills in the rest.

  /// Whether it stays upright and is seen from the side, so that it is mirrored and not turned to face left.
  bool side_on = false;
  /// Whether it feels the ground below it, and not the floor behind its centre. A wheel does, though it
  /// turns.
  bool stands = false;
  ControllerTraits controller{};

  /// The number of its parts, with its own shape as the first.
  PartIndex part_count() const { return static_cast<PartIndex>(parts.size() + 1); }
  const Shape& shape_of(PartIndex part) const { return part == 0 ? shape : parts[part - 1U].shape; }
  const Material& material_of(PartIndex part) const {
    return part == 0 ? material : parts[part - 1U].material;
  }
  /// Whether a body's angle rotates its shape. With a controller and fixed rotation, the angle is only where
  /// it faces.
  bool shape_turns() const { return !(move && fixed_rotation); }
  /// Whether its shape is one circle around its position, and so the same at every angle.
  bool is_round() const { return shape.size() == 1 && shape[0].count == 1 && shape[0].storage[0] == Vec2{}; }
};

/// A tile that differs from the rest of its tileset.
struct Tile {
  Vec2 size{};    ///< In tiles.
  Shape shape{};  ///< From the tile's top left corner. Empty for the whole tile.
  std::optional<std::uint32_t> image{};
  Rect source{};  ///< In pixels of that image.
};

struct Tileset {
  Gid first_gid = 1;
  Vec2 size{1, 1};  ///< The size of one tile, in cells.
  Vec2 offset{};
  std::optional<std::uint32_t> image{};
  Vec2 pixels{};  ///< The size of one tile, in pixels.
  std::uint32_t margin = 0;
  std::uint32_t spacing = 0;
  std::uint32_t columns = 0;
  /// Added to `offset` for a tile that is flipped diagonally. It keeps a tile centred that is smaller than
  /// its cell.
  Vec2 diagonal_shift{};
};

/// The tileset that a gid belongs to, or null. The tilesets must be sorted by `first_gid`.
template <class Set>
const Set* tileset_among(const std::vector<Set>& sets, Gid gid) {
  const auto after = std::ranges::upper_bound(sets, gid & gid_bits, {}, &Set::first_gid);
  return after == sets.begin() ? nullptr : &*std::prev(after);
}

struct TileLayer {
  std::string name{};
  Vec2 offset{};
  float opacity = 1;  ///< 0 for a hidden layer, which still collides.
  bool overhead = false;
  std::vector<Gid> gids{};  ///< Row by row.
  std::vector<ClassIndex> classes{};
  std::uint32_t tint = no_tint;
  Vec2 parallax{1, 1};
};

struct Map {
  Cell origin{};
  int width = 0;
  int height = 0;
  float cell_height = 1;
  std::vector<TileLayer> layers{};
  std::vector<Tileset> tilesets{};  ///< By rising `first_gid`.
  std::map<Gid, Tile> tiles{};
  std::vector<std::string> images{};  ///< The files' bytes.
  std::uint32_t background = 0;       ///< As 0xAARRGGBB.
  /// Zero if it is not known.
  Vec2 tile_pixels{};
  Vec2 parallax_origin{};
  /// A set of `renders_up` and `renders_left`.
  std::uint32_t render_order = 0;
  /// For each image, 0xFFRRGGBB for a colour that is not drawn, or 0. The list may end early.
  std::vector<std::uint32_t> transparent_colours{};
  std::map<Gid, Animation> animations{};
  /// From back to front.
  std::vector<Scenery> scenery{};

  Rect area_of(Cell cell) const {
    return {static_cast<float>(cell.x), static_cast<float>(cell.y) * cell_height, 1, cell_height};
  }
  Rect bounds() const {
    const Rect first = area_of(origin);
    return {first.x, first.y, static_cast<float>(width), static_cast<float>(height) * cell_height};
  }
  bool has(Cell cell) const {
    return cell.x >= origin.x && cell.y >= origin.y && cell.x < origin.x + width &&
           cell.y < origin.y + height;
  }
  std::size_t cell_count() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
  std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.y - origin.y) * static_cast<std::size_t>(width) +
           static_cast<std::size_t>(cell.x - origin.x);
  }
  Cell cell_of(std::size_t index) const {
    const auto columns = static_cast<std::size_t>(width);
    return {origin.x + static_cast<int>(index % columns), origin.y + static_cast<int>(index / columns)};
  }
  Cell cell_at(Vec2 point) const;
  /// The first and last cell whose tile can overlap `area`. `reach` is what a tile in cell (0, 0) can cover.
  std::pair<Cell, Cell> cells_reaching(const Rect& area, const Rect& reach) const;
  const Tileset* tileset_of(Gid gid) const { return tileset_among(tilesets, gid); }
};

enum class Edge : std::uint8_t { closed, open, none };
enum Side : std::uint8_t { left_side, right_side, top_side, bottom_side };

struct WorldDef {
  int tick_rate = 60;
  int snapshot_rate = 30;
  Vec2 gravity{};
  std::array<Edge, 4> edges{};  ///< By `Side`.
  std::vector<std::string> teams{};
  std::vector<std::string> buttons{};
  /// Empty in a game with integer masks.
  std::vector<std::string> categories{};
  std::vector<TileClass> classes{};
  std::vector<Kind> kinds{};
  Map map{};
  std::string title{};
  std::vector<std::string> hud{};
  std::vector<Control> controls{};
  std::vector<Sound> sounds{};
  std::vector<Script> scripts{};
  /// Empty unless the game has several maps.
  std::string map_title{};
  bool chat = false;
  /// The teams that people cannot join.
  std::vector<Team> mode_teams{};

  float dt() const { return 1.0F / static_cast<float>(tick_rate); }
  float max_speed() const;
  /// The nearest whole number of ticks.
  std::int32_t ticks(double seconds) const;
  /// Ticks between snapshots, rounded up.
  int snapshot_interval() const { return (tick_rate + snapshot_rate - 1) / snapshot_rate; }

  std::vector<Team> player_teams() const;

  // These throw an `Error` for a name that the game does not have.
  KindIndex kind_named(std::string_view name) const;
  ClassIndex class_named(std::string_view name) const;
  Team team_named(std::string_view name) const;
  Buttons button_named(std::string_view name) const;
};

}  // namespace tilewire::sim
