// What is drawn over the world: scores, the phase, notices, chat, questions and a replay's timeline.
#pragma once

#include "drawing/canvas.hpp"
#include "tilewire/match_view.hpp"

namespace tilewire::viewer {

/// What follows a bot's name.
inline constexpr std::string_view bot_mark = " [bot]";

/// The part of the window between the two bars.
Rect map_screen(const Canvas& canvas);
/// The scores of the teams, the map, the round, and the time left.
void draw_top_bar(Canvas& canvas, const MatchView& view, std::string_view map_title);
void draw_bottom_bar(Canvas& canvas, const std::string& help);
/// The players, by team and score.
void draw_roster(Canvas& canvas, const MatchView& view, PlayerId own);
/// Draws the countdown or the result, during those phases.
void draw_phase(Canvas& canvas, const MatchView& view);
/// A heading, and a sentence under it, in the middle of the window.
void draw_notice(Canvas& canvas, const std::string& heading, std::string_view text, Colour colour = white);
/// Draws text at the bottom left, above `row` rows. Returns how many rows it takes.
std::size_t draw_chat_text(Canvas& canvas, std::size_t row, std::string_view text, Colour colour);
/// Draws the end of the line that the player types, in the lowest row.
void draw_chat_draft(Canvas& canvas, const std::string& label, std::string_view draft);
/// A mode's question and its numbered choices, at the bottom right.
void draw_question(Canvas& canvas, std::string_view question, std::span<const std::string> choices);
/// Draws a replay's timeline along the top of the bottom bar.
void draw_timeline(Canvas& canvas, Seconds position, Seconds duration, const std::string& note);

}  // namespace tilewire::viewer
