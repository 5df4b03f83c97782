// The last lines of the chat.
#pragma once

#include <deque>

#include "drawing/canvas.hpp"
#include "tilewire/match_view.hpp"

namespace tilewire::viewer {

class ChatLog {
 public:
  /// Call it after each update of a view that is ready. `played` is how much of the match's time has passed.
  void update(const MatchView& view, Seconds played);
  void draw(Canvas& canvas) const;

 private:
  struct Line {
    std::string text{};
    Colour colour{};
    Seconds age{};
  };

  std::deque<Line> lines_;
};

}  // namespace tilewire::viewer
