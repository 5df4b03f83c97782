// Graphs of the connection's statistics over the last few seconds.
#pragma once

#include <array>
#include <deque>

#include "drawing/canvas.hpp"
#include "tilewire/client.hpp"

namespace tilewire::viewer {

class LinkGraphs {
 public:
  /// Call it after each update of the client.
  void update(const Client& client, Seconds elapsed);
  void draw(Canvas& canvas) const;

 private:
  /// One value for each graph.
  using Sample = std::array<float, 5>;

  std::deque<Sample> samples_;
  LinkStats last_{};
  Seconds since_sample_{};
  float worst_correction_ = 0;
};

}  // namespace tilewire::viewer
