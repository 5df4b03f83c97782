// Keeps the map's outlines in Box2D only where a moving body is near, so a large map costs no more a tick
// than a small one.
#pragma once

#include <box2d/b2_world.h>

#include <deque>
#include <map>

#include "sim/physics/fixtures.hpp"
#include "sim/tiles/tile_map.hpp"

namespace tilewire::sim {

class Chunks {
 public:
  Chunks(b2World& world, const TileMap& tiles) : world_(&world), tiles_(&tiles) {}

  /// Chooses the body's outlines by its filter, and holds their chunks round it.
  void enrol(const Body& body);
  /// Holds the chunks round the body's new place.
  void follow(const Body& body);
  void release(Proxy& proxy);
  /// The tiles in this area have changed.
  void invalidate(const Rect& area);
  /// Rebuilds what has changed.
  void refresh();
  /// Drops the chunks that nobody has held for a while. Call it once a tick.
  void age();

  std::size_t loaded() const { return chunks_.size(); }

 private:
  struct Key {
    OutlineKey outline{};
    Cell place{};

    auto operator<=>(const Key&) const = default;
  };

  struct Chunk {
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
  const TileMap* tiles_;
  std::map<Key, Chunk> chunks_;
  bool any_stale_ = false;
  int ticks_since_sweep_ = 0;
};

}  // namespace tilewire::sim
