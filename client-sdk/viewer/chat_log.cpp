#include "chat_log.hpp"

#include <ranges>

#include "hud.hpp"

namespace tilewire::viewer {
namespace {

constexpr std::size_t max_chat_lines = 6;
constexpr Seconds chat_line_time{12};

}  // namespace

void ChatLog::update(const MatchView& view, Seconds played) {
  for (Line& line : lines_) line.age += played;
  for (const Event& event : view.events()) {
    const auto* said = event.as<ChatLine>();
    if (said == nullptr) continue;
    const PlayerInfo* player = view.player(said->player);
    lines_.push_back({said->name + (said->to_team ? " (team): " : ": ") + said->text,
                      team_colour(view.level(), player != nullptr ? player->team : Team::none)});
  }
  while (lines_.size() > max_chat_lines || (!lines_.empty() && lines_.front().age > chat_line_time))
    lines_.pop_front();
}

void ChatLog::draw(Canvas& canvas) const {
  // The lowest row is for the line that the player types.
  std::size_t row = 1;
  for (const Line& line : std::views::reverse(lines_))
    row += draw_chat_text(canvas, row, line.text, line.colour);
}

}  // namespace tilewire::viewer
