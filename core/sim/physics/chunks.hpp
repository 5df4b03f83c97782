// Loads the map's outlines into Box2D in chunks, and only near moving bodies. A tick on a large map then
// costs no more than on a small one.
#pragma once

#include <box2d/b2_world.h>

#include <deque>
#include <map>

#include "sim/physics/box2d_internals.hpp"
#include "sim/physics/fixtures.hpp"
#include "sim/tiles/tile_map.hpp"

namespace tilewire::sim {

class Chunks {
 public:
  Chunks(b2World& world, BodyDestroyer& destroyer, const TileMap& tiles)
      : world_(&world), destroyer_(&destroyer), tiles_(&tiles) {}

  /// Chooses the outlines that the body's filter needs, and keeps their chunks around the body loaded.
  void track(const Body& body);
  /// Call it when the body has moved, to keep the chunks around its new position loaded.
  void follow(const Body& body);
  /// The body no longer needs its chunks.
  void release(Proxy& proxy);
  /// Marks the chunks of an area whose tiles have changed.
  void invalidate(const Rect& area);
  /// Rebuilds the marked chunks.
  void refresh();
  /// Unloads the chunks that no body has needed for a while. Call it once a tick.
  void age();

  std::size_t loaded() const { return chunks_.size(); }

 private:
  struct Key {
    OutlineKey outline{};
    Cell place{};

    auto operator<=>(const Key&) const = default;
  };

  struct Chunk {
    /// Null if the outline has no edge here.
    b2Body* body = nullptr;
    std::deque<FixtureTag> tags{};
    int holders = 0;
    bool idle = false;
    bool stale = false;
  };

  ChunkRange range_of(const Rect& area) const;
  Rect area_of(Cell place) const;
  void hold(const Proxy& proxy, int change);
  void build(const Key& key, Chunk& chunk);

  b2World* world_;
  BodyDestroyer* destroyer_;
  const TileMap* tiles_;
  std::map<Key, Chunk> chunks_;
  bool any_stale_ = false;
  int ticks_since_sweep_ = 0;
};

}  // namespace tilewire::sim
