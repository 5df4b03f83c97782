// Path finding for a platformer: the places to stand, joined by every leap that the model manages.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "footing.hpp"

namespace tilewire::bot {

class LeapGraph {
 public:
  struct Step {
    Leap leap{};
    float seconds = 0;
  };

  /// `whim` is asked once for each place, for the seconds that a route loses by stopping there. Bots with
  /// different whims spread over the routes.
  LeapGraph(Footing footing, const std::function<float()>& whim);

  const Footing& footing() const { return footing_; }
  /// Makes the place at or under this point the end of all routes.
  void head_for(Vec2 goal);
  /// The start of the quickest route, for a body with this many jumps to spend.
  std::optional<Step> next(const Pose& pose, int jumps) const;

 private:
  struct Link {
    std::size_t from = 0;
    float seconds = 0;
  };

  std::size_t place_under(Vec2 point) const;
  std::optional<Step> quickest(const Pose& pose, Vec2 to, int jumps) const;

  Footing footing_;
  /// For each place, the ways into it.
  std::vector<std::vector<Link>> links_;
  std::vector<float> whims_;
  std::optional<std::size_t> goal_;
  std::vector<float> to_goal_;
};

}  // namespace tilewire::bot
