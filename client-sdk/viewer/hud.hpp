// What is drawn over the world: scores, the phase, notices and a replay's timeline.
#pragma once

#include "canvas.hpp"
#include "tilewire/match_view.hpp"

namespace tilewire::viewer {

/// The part of the window between the two bars.
Rect map_screen(const Canvas& canvas);
/// The scores of the teams, the round, and the time left.
void draw_top_bar(Canvas& canvas, const MatchView& view);
void draw_bottom_bar(Canvas& canvas, const std::string& help);
/// The players, by team and score.
void draw_roster(Canvas& canvas, const MatchView& view, PlayerId own);
/// Draws the countdown or the result, during those phases.
void draw_phase(Canvas& canvas, const MatchView& view);
/// A heading, and a sentence under it, in the middle of the window.
void draw_notice(Canvas& canvas, const std::string& heading, std::string_view text, Colour colour = white);
/// Draws a replay's timeline along the top of the bottom bar.
void draw_timeline(Canvas& canvas, Seconds position, Seconds duration, const std::string& note);

}  // namespace tilewire::viewer
