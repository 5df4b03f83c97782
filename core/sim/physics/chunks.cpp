#include "sim/physics/chunks.hpp"

#include <box2d/b2_edge_shape.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "sim/math/units.hpp"
#include "sim/tiles/outline.hpp"

namespace tilewire::sim {
namespace {

constexpr float chunk_size = 16;
constexpr int ticks_between_sweeps = 600;
/// Covers everything that a body can reach in one tick.
constexpr float hold_margin = max_tiles_per_tick + outline_overhang + 0.25F;

void add_outlines(const Body& body, PartIndex part, const TileMap& tiles) {
  using Style = OutlineKey::Style;
  const Filter filter = body.filter_of(part);
  const auto add = [&](OutlineKey outline) {
    body.proxy->outlines.emplace_back(part, outline);
    body.proxy->classes |= outline.classes;
  };
  ClassSet solid = 0;
  for (std::size_t i = 0; body.dynamic() && i < tiles.def().classes.size(); ++i) {
    const TileClass& tile_class = tiles.def().classes[i];
    const ClassSet bit = class_bit(static_cast<ClassIndex>(i));
    const Relation relation = relate(filter, tile_class.filter);
    if (relation.collides && !tile_class.material.one_way) {
      solid |= bit;
    } else if (relation.collides) {
      add({bit, Style::tops_only});
    } else if (relation.watched()) {
      // These contacts are never solid, but Box2D's continuous collision still reports a fast body that
      // crosses them.
      add({bit, tile_class.per_cell ? Style::each_tile : Style::merged});
    }
  }
  if (solid != 0) add({solid, Style::merged});
}

/// Box2D makes no contact when a box meets an edge exactly corner to corner, so a fast box on a diagonal
/// would enter the wall. At a sharp corner the edges are therefore extended to cross a little, by less than
/// their skin.
b2EdgeShape shape_of(const OutlineEdge& edge) {
  constexpr float overrun = 0.007F;
  const Vec2 along = unit(edge.to - edge.from);
  const auto sharp = [](Vec2 first, Vec2 second) {
    return cross(first, second) > 0 && dot(first, second) < 0.5F;
  };
  const Vec2 back = sharp(unit(edge.from - edge.before), along) ? along * overrun : Vec2{};
  const Vec2 on = sharp(along, unit(edge.after - edge.to)) ? along * overrun : Vec2{};
  b2EdgeShape shape;
  shape.SetOneSided(to_box2d(edge.before - back), to_box2d(edge.from - back), to_box2d(edge.to + on),
                    to_box2d(edge.after + on));
  return shape;
}

}  // namespace

ChunkRange Chunks::range_of(const Rect& area) const {
  const Rect map = grown(tiles_->def().map.bounds(), max_tile_reach);
  const auto chunk = [](float at) { return static_cast<int>(std::floor(at / chunk_size)); };
  return {{chunk(std::max(area.x, map.x)), chunk(std::max(area.y, map.y))},
          {chunk(std::min(area.right(), map.right())), chunk(std::min(area.bottom(), map.bottom()))}};
}

Rect Chunks::area_of(Cell place) const {
  return {static_cast<float>(place.x) * chunk_size, static_cast<float>(place.y) * chunk_size, chunk_size,
          chunk_size};
}

void Chunks::hold(const Proxy& proxy, int change) {
  for (const auto& [part, outline] : proxy.outlines) {
    for (int y = proxy.chunks.first.y; y <= proxy.chunks.last.y; ++y) {
      for (int x = proxy.chunks.first.x; x <= proxy.chunks.last.x; ++x) {
        const auto [entry, is_new] = chunks_.try_emplace({outline, {x, y}});
        if (is_new) build(entry->first, entry->second);
        entry->second.holders += change;
        entry->second.idle = false;
      }
    }
  }
}

void Chunks::track(const Body& body) {
  release(*body.proxy);
  body.proxy->outlines.clear();
  body.proxy->classes = 0;
  for (PartIndex part = 0; part < body.kind->part_count(); ++part) add_outlines(body, part, *tiles_);
  follow(body);
}

void Chunks::follow(const Body& body) {
  Proxy& proxy = *body.proxy;
  if (proxy.outlines.empty()) return;
  const ChunkRange range = range_of(grown(body.bounds(), hold_margin));
  if (range == proxy.chunks) return;
  hold(proxy, -1);
  proxy.chunks = range;
  hold(proxy, 1);
}

void Chunks::release(Proxy& proxy) {
  hold(proxy, -1);
  proxy.chunks = {};
}

void Chunks::invalidate(const Rect& area) {
  // A tile affects the edges that touch it, and through their ghost vertices also the next edges.
  const Rect affected = grown(area, outline_margin);
  const ChunkRange range = range_of(grown(affected, 1));
  constexpr Cell last_place{std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
  // The chunks are sorted by outline, so this loop runs once for each outline that is loaded.
  for (auto first = chunks_.begin(); first != chunks_.end();
       first = chunks_.upper_bound({first->first.outline, last_place})) {
    for (int y = range.first.y; y <= range.last.y; ++y) {
      for (int x = range.first.x; x <= range.last.x; ++x) {
        const auto found = chunks_.find({first->first.outline, {x, y}});
        if (found != chunks_.end() && overlap(area_of({x, y}), affected))
          found->second.stale = any_stale_ = true;
      }
    }
  }
}

void Chunks::refresh() {
  if (!std::exchange(any_stale_, false)) return;
  for (auto& [key, chunk] : chunks_) {
    if (chunk.stale) build(key, chunk);
  }
}

void Chunks::age() {
  if (++ticks_since_sweep_ < ticks_between_sweeps) return;
  ticks_since_sweep_ = 0;
  for (auto entry = chunks_.begin(); entry != chunks_.end();) {
    Chunk& chunk = entry->second;
    if (chunk.idle) {
      if (chunk.body != nullptr) destroyer_->destroy(*chunk.body);
      entry = chunks_.erase(entry);
    } else {
      chunk.idle = chunk.holders == 0;
      ++entry;
    }
  }
}

void Chunks::build(const Key& key, Chunk& chunk) {
  using Style = OutlineKey::Style;
  if (chunk.body != nullptr) destroyer_->destroy(*std::exchange(chunk.body, nullptr));
  chunk.tags.clear();
  chunk.stale = false;

  const Style style = key.outline.style;
  const auto trace = style == Style::merged      ? trace_outline
                     : style == Style::tops_only ? trace_tops
                                                 : trace_each_tile;
  for (const OutlineEdge& edge : trace(*tiles_, area_of(key.place), key.outline.classes)) {
    if (const b2BodyDef def; chunk.body == nullptr) chunk.body = world_->CreateBody(&def);
    auto tag = std::ranges::find(chunk.tags, edge.tile_class,
                                 [](const FixtureTag& t) { return t.obstacle.tile_class; });
    if (tag == chunk.tags.end()) tag = chunk.tags.insert(tag, {{.tile_class = edge.tile_class}, key.outline});
    attach(*chunk.body, shape_of(edge), tiles_->def().classes[edge.tile_class].material, *tag);
  }
}

}  // namespace tilewire::sim
