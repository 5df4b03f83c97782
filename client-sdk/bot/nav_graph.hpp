// A navigation graph for a platformer. Its nodes are the places where a body can stand, and its edges are the
// maneuvers that succeed in the movement model.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "platformer_model.hpp"

namespace tilewire::bot {

class NavGraph {
 public:
  struct Step {
    Maneuver maneuver{};
    float seconds = 0;
  };

  /// `random_cost` is called once for each place, and returns an extra cost in seconds for routes through it.
  /// Bots with different random costs choose different routes.
  NavGraph(PlatformerModel model, const std::function<float()>& random_cost);

  const PlatformerModel& model() const { return model_; }
  /// Makes the place at or under this point the goal of all routes.
  void set_goal(Vec2 goal);
  /// The first step of the quickest route to the goal, for a body with this many jumps left.
  std::optional<Step> next(const Pose& pose, int jumps) const;

 private:
  struct Link {
    std::size_t from = 0;
    float seconds = 0;
  };

  std::size_t place_under(Vec2 point) const;
  std::optional<Step> quickest(const Pose& pose, Vec2 to, int jumps) const;

  PlatformerModel model_;
  /// The incoming edges of each place.
  std::vector<std::vector<Link>> links_;
  std::vector<float> random_costs_;
  std::optional<std::size_t> goal_;
  std::vector<float> to_goal_;
};

}  // namespace tilewire::bot
