#include "hud.hpp"

#include <fmt/core.h>

#include <vector>

namespace tilewire::viewer {
namespace {

// In pixels.
constexpr float top_bar = 30;
constexpr float bottom_bar = 18;
constexpr float margin = 8;
constexpr float timeline_height = 4;
constexpr float row_height = Canvas::line_height + 2;

constexpr std::size_t max_roster_rows = 16;
constexpr std::size_t roster_name_letters = 10;
constexpr std::size_t max_notice_lines = 8;

float width_of(std::size_t letters, float size = 1) {
  return static_cast<float>(letters) * Canvas::letter_width * size;
}

std::string clock_text(double whole_seconds) {
  const auto seconds = static_cast<std::int64_t>(whole_seconds);
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

/// The first byte at or after `index` that begins a character.
std::size_t character_start(std::string_view utf8, std::size_t index) {
  while (index < utf8.size() && (static_cast<unsigned char>(utf8[index]) & 0xC0U) == 0x80U) ++index;
  return index;
}

std::vector<std::string_view> wrapped(std::string_view text, std::size_t letters) {
  std::vector<std::string_view> lines;
  while (!text.empty() && lines.size() < max_notice_lines) {
    const std::size_t space = text.size() <= letters ? text.size() : text.rfind(' ', letters);
    lines.push_back(text.substr(0, space == text.npos ? character_start(text, letters) : space));
    text.remove_prefix(std::min(text.size(), lines.back().size() + (space == text.npos ? 0 : 1)));
  }
  return lines;
}

/// The chat and a question each have half of the window's width.
std::size_t letters_in_half(const Canvas& canvas) {
  return static_cast<std::size_t>(std::max(12.0F, (canvas.size().x / 2 - 3 * margin) / Canvas::letter_width));
}

float top_of_row(const Canvas& canvas, std::size_t row) {
  return canvas.size().y - bottom_bar - margin - static_cast<float>(row + 1) * row_height;
}

}  // namespace

Rect map_screen(const Canvas& canvas) {
  return {0, top_bar, canvas.size().x, std::max(1.0F, canvas.size().y - top_bar - bottom_bar)};
}

void draw_top_bar(Canvas& canvas, const MatchView& view, std::string_view map_title) {
  const Level level = view.level();
  const Status& status = view.status();
  const float width = canvas.size().x;
  canvas.fill({0, 0, width, top_bar}, dark_background);
  Vec2 pen{margin, 1};
  for (const Team team : level.player_teams()) {
    const std::int64_t score = status.score(team);
    const std::string text = fmt::format("{} {}  ", level.name(team), score);
    canvas.text(pen, text, {team_colour(level, team), Align::left, 2});
    pen.x += width_of(text.size(), 2);
  }
  std::string phase =
      status.phase == Phase::waiting ? "waiting for players" : fmt::format("round {}", status.round);
  if (!map_title.empty()) phase = fmt::format("{}  {}", map_title, phase);
  if (const std::optional<Seconds> left = view.time_left(); left && status.phase == Phase::playing)
    phase += "  " + clock_text(std::ceil(left->count()));
  canvas.text({width - margin, 1}, phase, {white, Align::right, 2});
}

void draw_bottom_bar(Canvas& canvas, const std::string& help) {
  const Vec2 size = canvas.size();
  canvas.fill({0, size.y - bottom_bar, size.x, bottom_bar}, dark_background);
  canvas.text({margin, size.y - bottom_bar + 2}, help, {grey});
}

void draw_roster(Canvas& canvas, const MatchView& view, PlayerId own) {
  std::vector<PlayerInfo> players(view.players().begin(), view.players().end());
  // If not all players fit, list the local player and those with the best scores.
  std::ranges::sort(players, [&](const PlayerInfo& a, const PlayerInfo& b) {
    return std::tuple(b.id == own, b.score, a.id) < std::tuple(a.id == own, a.score, b.id);
  });
  players.resize(std::min(players.size(), max_roster_rows));
  if (players.empty()) return;
  std::ranges::sort(players, [](const PlayerInfo& a, const PlayerInfo& b) {
    return std::tie(a.team, b.score, a.id) < std::tie(b.team, a.score, b.id);
  });
  const bool has_bots = std::ranges::any_of(players, &PlayerInfo::bot);
  const float width = width_of(roster_name_letters + (has_bots ? bot_mark.size() : 0) + 4);
  canvas.fill({0, top_bar, width + 2 * margin, static_cast<float>(players.size()) * row_height + margin},
              panel);
  Vec2 pen{margin, top_bar + margin / 2};
  for (const PlayerInfo& player : players) {
    const Colour colour = team_colour(view.level(), player.team);
    canvas.text(pen, player.name.substr(0, roster_name_letters), {player.id == own ? yellow : colour});
    if (player.bot) canvas.text(pen + Vec2{width_of(roster_name_letters), 0}, bot_mark, {grey});
    canvas.text(pen + Vec2{width, 0}, std::to_string(player.score), {colour, Align::right});
    pen.y += row_height;
  }
}

void draw_phase(Canvas& canvas, const MatchView& view) {
  const Status& status = view.status();
  if (status.phase == Phase::countdown) {
    const double left = std::max(1.0, std::ceil(view.time_left().value_or(Seconds{}).count()));
    draw_notice(canvas, fmt::format("{:.0f}", left), fmt::format("round {}", status.round));
  } else if (status.phase == Phase::result) {
    const PlayerInfo* player = view.player(status.winning_player);
    const std::string winner(player != nullptr ? player->name : view.level().name(status.winning_team));
    draw_notice(canvas, winner.empty() ? "round over" : winner + " wins", status.reason,
                team_colour(view.level(), status.winning_team));
  }
}

void draw_notice(Canvas& canvas, const std::string& heading, std::string_view text, Colour colour) {
  constexpr float heading_size = 3;
  constexpr float heading_height = heading_size * Canvas::line_height + margin;
  constexpr float longest_line = 72;
  const float room = std::clamp((canvas.size().x - 4 * margin) / Canvas::letter_width, 1.0F, longest_line);
  const std::vector<std::string_view> lines = wrapped(text, static_cast<std::size_t>(room));
  Vec2 size{width_of(heading.size(), heading_size), heading_height + float(lines.size()) * row_height};
  for (const std::string_view line : lines) size.x = std::max(size.x, width_of(line.size()));
  const Vec2 centre{canvas.size().x / 2, canvas.size().y / 3};
  canvas.fill(Rect::around(centre, size + Vec2{4 * margin, 2 * margin}), panel);
  Vec2 pen = centre - Vec2{0, size.y / 2};
  canvas.text(pen, heading, {colour, Align::centre, heading_size});
  pen.y += heading_height;
  for (const std::string_view line : lines) {
    canvas.text(pen, line, {white, Align::centre});
    pen.y += row_height;
  }
}

std::size_t draw_chat_text(Canvas& canvas, std::size_t row, std::string_view text, Colour colour) {
  const std::vector<std::string_view> lines = wrapped(text, letters_in_half(canvas));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const float top = top_of_row(canvas, row + lines.size() - 1 - i);
    canvas.fill({0, top, width_of(lines[i].size()) + 2 * margin, row_height}, panel);
    canvas.text({margin, top}, lines[i], {colour});
  }
  return lines.size();
}

void draw_chat_draft(Canvas& canvas, const std::string& label, std::string_view draft) {
  const std::size_t room = letters_in_half(canvas) - label.size() - 1;
  if (draft.size() > room) draft.remove_prefix(character_start(draft, draft.size() - room));
  const float top = top_of_row(canvas, 0);
  canvas.fill({0, top, canvas.size().x / 2, row_height}, dark_background);
  canvas.text({margin, top}, fmt::format("{}{}_", label, draft), {yellow});
}

void draw_question(Canvas& canvas, std::string_view question, std::span<const std::string> choices) {
  std::vector<std::pair<std::string, Colour>> rows;
  std::size_t letters = 0;
  const auto add = [&](std::string_view text, Colour colour) {
    for (const std::string_view line : wrapped(text, letters_in_half(canvas))) {
      rows.emplace_back(line, colour);
      letters = std::max(letters, line.size());
    }
  };
  add(question, yellow);
  for (std::size_t i = 0; i < choices.size(); ++i) add(fmt::format("{}: {}", i + 1, choices[i]), white);
  Vec2 pen{canvas.size().x - width_of(letters) - margin, top_of_row(canvas, rows.size() - 1)};
  canvas.fill({pen.x - margin, pen.y - margin, width_of(letters) + 2 * margin,
               static_cast<float>(rows.size()) * row_height + 2 * margin},
              panel);
  for (const auto& [text, colour] : rows) {
    canvas.text(pen, text, {colour});
    pen.y += row_height;
  }
}

void draw_timeline(Canvas& canvas, Seconds position, Seconds duration, const std::string& note) {
  const Vec2 size = canvas.size();
  const float top = size.y - bottom_bar - timeline_height;
  const float share = duration > Seconds{} ? static_cast<float>(position / duration) : 1;
  canvas.fill({0, top, size.x, timeline_height}, grey.faded(0.5F));
  canvas.fill({0, top, size.x * share, timeline_height}, yellow);
  const std::string text =
      fmt::format("{}{} / {}", note, clock_text(position.count()), clock_text(duration.count()));
  const float width = width_of(text.size()) + 2 * margin;
  canvas.fill({size.x - width, top - row_height, width, row_height}, panel);
  canvas.text({size.x - margin, top - row_height}, text, {white, Align::right});
}

}  // namespace tilewire::viewer
