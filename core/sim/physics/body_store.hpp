// The bodies and tiles of a world, kept in agreement with Box2D.
#pragma once

#include <memory>
#include <vector>

#include "sim/bodies/body.hpp"
#include "sim/physics/physics.hpp"
#include "sim/tiles/tile_map.hpp"

namespace tilewire::sim {

class BodyStore {
 public:
  explicit BodyStore(std::shared_ptr<const CompiledWorld> compiled)
      : tiles_(std::move(compiled)), physics_(tiles_) {}

  const CompiledWorld& compiled() const { return tiles_.compiled(); }
  const WorldDef& def() const { return tiles_.def(); }
  const TileMap& tiles() const { return tiles_; }
  Physics& physics() { return physics_; }
  const Physics& physics() const { return physics_; }
  /// The tick that was stepped last, or that is being stepped.
  Tick tick() const { return tick_; }
  void set_tick(Tick tick) { tick_ = tick; }

  /// By id.
  const std::vector<std::unique_ptr<Body>>& bodies() const { return bodies_; }
  Body* find(BodyId id) const;

  Body& add(const BodyProperties& properties, const Motion& motion, bool ghost = false);
  void remove(Body& body);
  void place(Body& body, const Motion& motion);
  void set_properties(Body& body, const BodyProperties& properties);
  void set_tile(const TileChange& change);

  Relation relation(const Body& body, const Obstacle& other) const {
    return relate(body, other, def(), tick_);
  }
  /// Whether a touch of this body may be reported, or remove something. Others need no tracking at all.
  bool watched(const Body& body) const;
  /// Whether the two are solid to each other here: by their filters, one-way surfaces and vetoes.
  bool holds(const SolverContact& contact) const;
  /// Whether a veto objects to a meeting that would hold otherwise.
  bool vetoed(const SolverContact& contact) const;
  /// What holds the body, or would if it were moved by `shift`. The list lasts until the next call.
  const std::vector<SolverContact>& supports(Body& body, Vec2 shift = {});

 private:
  bool solid(const SolverContact& contact) const;
  void note_interest(const Filter& filter);

  TileMap tiles_;
  std::vector<std::unique_ptr<Body>> bodies_;
  Physics physics_;
  Tick tick_{};
  /// Every category that anything has ever asked about.
  std::uint64_t wanted_ = 0;
  std::vector<SolverContact> contacts_;
  std::vector<Body*> near_;
};

}  // namespace tilewire::sim
