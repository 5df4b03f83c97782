// Keeps the Box2D bodies of removed bodies for a moment, so that equal new ones can take them over. A new
// round removes and adds thousands of bodies that have never moved, and Box2D is slow to destroy and create
// them.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "sim/physics/box2d_internals.hpp"
#include "sim/physics/fixtures.hpp"

namespace tilewire::sim {

using Proxies = std::unordered_map<const Body*, Proxy>;

class Recycler {
 public:
  void start() { active_ = true; }
  /// Destroys the Box2D bodies that were not taken. Call it before the next step.
  void finish(BodyDestroyer& destroyer);

  /// Moves the proxy of a body that is being removed out of `proxies`. Returns false if it cannot be used
  /// again.
  bool keep(const Body& body, Proxies& proxies);
  /// Gives a new body a kept proxy of the same kind in the same place. Returns false if there is none.
  bool take(Body& body, b2BodyType type, Proxies& proxies);
  /// Call it when Box2D asks about a pair with a kept fixture. It must then ask again if that fixture is
  /// taken.
  void on_pair_skipped() { pairs_skipped_ = true; }

 private:
  struct Kept {
    const Kind* kind = nullptr;
    Filter filter{};
    Proxies::node_type proxy{};
  };

  bool active_ = false;
  bool pairs_skipped_ = false;
  /// By position. Of several bodies in one place, only one is kept.
  std::unordered_map<std::uint64_t, Kept> kept_;
};

}  // namespace tilewire::sim
