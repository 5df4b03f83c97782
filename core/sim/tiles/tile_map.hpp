// The tiles of one match: the map that all matches share, and the cells that this match has changed.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "sim/def/compiled_world.hpp"

namespace tilewire::sim {

struct TilePlace {
  std::uint32_t layer = 0;
  Cell cell{};

  bool lies_on(const Map& map) const { return layer < map.layers.size() && map.has(cell); }
  auto operator<=>(const TilePlace&) const = default;
};

struct PlacedTile {
  Gid gid = 0;
  ClassIndex tile_class = no_class;

  bool operator==(const PlacedTile&) const = default;
};

struct TileChange {
  TilePlace place{};
  PlacedTile tile{};
};

/// One convex part of a tile that has a class, where it stands on the map.
struct TilePiece {
  std::uint32_t layer = 0;
  Cell cell{};
  ClassIndex tile_class = no_class;
  Convex shape{};
};

struct TileImpact {
  RayImpact impact{};
  Cell cell{};
  ClassIndex tile_class = no_class;
};

class TileMap {
 public:
  explicit TileMap(std::shared_ptr<const CompiledWorld> compiled);

  const CompiledWorld& compiled() const { return *compiled_; }
  const WorldDef& def() const { return compiled_->def(); }

  /// Empty outside the map.
  PlacedTile at(TilePlace place) const;
  /// The tile before any change.
  PlacedTile original(TilePlace place) const;
  ClassSet classes_at(Cell cell) const;
  const std::map<TilePlace, PlacedTile>& changes() const { return changes_; }
  void set(const TileChange& change);
  /// The area that any tile in this place could cover.
  Rect reach_of(TilePlace place) const;
  Shape shape_of(const TileChange& change) const;

  /// The classes that collide with a filter.
  ClassSet stopping(const Filter& filter) const;
  /// The pieces of these classes near an area. The list is valid until the next query.
  const std::vector<TilePiece>& pieces(const Rect& area, ClassSet classes) const;
  /// A quick test that looks only at the cells, and not at the shapes of their tiles.
  bool may_touch(const Rect& area, ClassSet classes) const;
  bool touches(const Convex& shape, ClassSet classes) const;
  /// Whether the area leaves the map or holds a tile of these classes that is solid from all sides.
  bool blocked(const Rect& area, ClassSet classes) const;
  /// Whether every cell under the area has one of these classes.
  bool covered(const Rect& area, ClassSet classes) const;
  std::optional<TileImpact> cast_ray(Vec2 from, Vec2 heading, float range, ClassSet classes) const;

 private:
  Vec2 corner_of(TilePlace place) const;

  std::shared_ptr<const CompiledWorld> compiled_;
  std::map<TilePlace, PlacedTile> changes_;
  mutable std::vector<TilePiece> pieces_;
  mutable Shape parts_;
};

/// Whether a surface with this outward normal counts as a top: no steeper than 45 degrees.
inline bool faces_up(Vec2 normal) { return normal.y < -0.7F; }

}  // namespace tilewire::sim
