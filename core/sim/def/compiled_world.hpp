// A `WorldDef` that is ready to run: validated, and with its controllers built. It never changes, so matches
// and threads can share one.
#pragma once

#include <memory>
#include <vector>

#include "sim/def/definition.hpp"
#include "tilewire/controller.hpp"

namespace tilewire::sim {

/// Where a game has surfaces. A game with none skips all the work for them.
struct SurfaceUse {
  /// The tile classes that have a surface, and those of them with `climb`.
  ClassSet classes = 0;
  ClassSet climbable = 0;
  bool on_bodies = false;
  bool any_push = false;
  bool any_climb = false;

  bool any() const { return classes != 0 || on_bodies; }
};

class CompiledWorld {
 public:
  /// Throws an `Error` for an invalid definition, or for a controller or veto that is not among `extensions`.
  /// For a mistake in a script, that is a `ScriptError`.
  CompiledWorld(WorldDef def, const Extensions& extensions);
  /// Scripts refer to its definition, so it stays where it is.
  CompiledWorld(const CompiledWorld&) = delete;
  CompiledWorld& operator=(const CompiledWorld&) = delete;

  /// For a spectator or a replay. They simulate nothing, so they need none of the game's own controllers or
  /// vetoes.
  static std::shared_ptr<const CompiledWorld> for_watching(WorldDef def);

  const WorldDef& def() const { return def_; }
  /// Null for a kind without one.
  const Controller* controller(KindIndex kind) const { return controllers_[kind].get(); }
  /// Empty for a kind without one.
  const Veto& veto(KindIndex kind) const { return vetoes_[kind]; }
  /// These two are computed from the kind's shape and parts, by the functions of the same names.
  float thickness(KindIndex kind) const { return thicknesses_[kind]; }
  float turning_radius(KindIndex kind) const { return turning_radii_[kind]; }
  /// The area that any tile of the map can cover, for cell (0, 0) of a layer with no offset.
  const Rect& tile_reach() const { return tile_reach_; }
  ClassSet concealing() const { return concealing_; }
  ClassSet one_way() const { return one_way_; }
  /// The tile classes that have `removed_by`.
  ClassSet breakable() const { return breakable_; }
  const SurfaceUse& surfaces() const { return surfaces_; }

 private:
  WorldDef def_;
  std::vector<std::unique_ptr<Controller>> controllers_;
  std::vector<Veto> vetoes_;
  std::vector<float> thicknesses_;
  std::vector<float> turning_radii_;
  Rect tile_reach_;
  ClassSet concealing_ = 0;
  ClassSet one_way_ = 0;
  ClassSet breakable_ = 0;
  SurfaceUse surfaces_;
};

}  // namespace tilewire::sim
