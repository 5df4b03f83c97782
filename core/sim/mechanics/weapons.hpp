// The step that counts down cooldowns and fires weapons.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "sim/store/body_store.hpp"

namespace tilewire::sim {

/// A ray that was fired in this tick, or a swing. The server decides what it hits.
struct FiredRay {
  BodyId shooter{};
  std::uint32_t weapon = 0;
  Vec2 from{};
  Vec2 heading{};
};

class Weapons {
 public:
  /// With `only_player`, the weapons of all other bodies cool down but make no shots.
  explicit Weapons(std::optional<PlayerId> only_player) : only_player_(only_player) {}

  /// Fires each weapon that is ready, has ammunition, and whose button is held. A full world gets no new
  /// shots.
  void step(BodyStore& store);
  /// The rays of the last step.
  const std::vector<FiredRay>& rays() const { return rays_; }
  /// How many shots the last step did not make, because the world was full.
  std::size_t refused_shots() const { return refused_shots_; }

 private:
  void fire(BodyStore& store, Body& shooter, std::uint32_t index, std::uint32_t pellet);

  std::optional<PlayerId> only_player_;
  /// Firing adds bodies, so it waits until the loop over the bodies has ended.
  std::vector<std::pair<Body*, std::uint32_t>> triggered_;
  std::vector<FiredRay> rays_;
  std::size_t refused_shots_ = 0;
};

}  // namespace tilewire::sim
