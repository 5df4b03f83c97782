#include "prompts.hpp"

#include <fmt/core.h>

#include <sstream>

#include "hud.hpp"

namespace tilewire::viewer {
namespace {

/// The id and the text come before the choices.
constexpr std::size_t first_choice = 2;
constexpr std::size_t max_choices = 8;

bool is_enter(const SDL_KeyboardEvent& key) {
  return key.repeat == 0 && (key.keysym.sym == SDLK_RETURN || key.keysym.sym == SDLK_KP_ENTER);
}

void erase_last_character(std::string& utf8) {
  while (!utf8.empty() && (static_cast<unsigned char>(utf8.back()) & 0xC0U) == 0x80U) utf8.pop_back();
  if (!utf8.empty()) utf8.pop_back();
}

std::vector<std::string> question_lines(const std::string& data) {
  std::vector<std::string> lines;
  std::istringstream stream(data);
  for (std::string line; lines.size() < first_choice + max_choices && std::getline(stream, line);)
    lines.push_back(line);
  if (lines.size() <= first_choice) lines.clear();
  return lines;
}

}  // namespace

bool Prompts::can_chat() const {
  return client_.active() && client_.own_player_id() != PlayerId::none && client_.level().has_chat();
}

bool Prompts::take(const SDL_Event& event) {
  if (draft_) return type(event, *draft_);
  if (event.type != SDL_KEYDOWN || event.key.repeat != 0) return false;
  if (!is_enter(event.key) || !can_chat()) return answer(event.key.keysym.scancode);
  draft_.emplace();
  to_team_ = (event.key.keysym.mod & KMOD_SHIFT) != 0;
  return true;
}

bool Prompts::type(const SDL_Event& event, std::string& draft) {
  if (event.type == SDL_TEXTINPUT) {
    const std::string_view text = static_cast<const char*>(event.text.text);
    if (draft.size() + text.size() <= ChatLine::max_bytes) draft += text;
    return true;
  }
  if (event.type != SDL_KEYDOWN) return false;
  if (event.key.keysym.sym == SDLK_BACKSPACE) erase_last_character(draft);
  if (is_enter(event.key) && !draft.empty()) client_.chat(draft, to_team_);
  if (is_enter(event.key) || event.key.keysym.sym == SDLK_ESCAPE) draft_.reset();
  return true;
}

bool Prompts::answer(SDL_Scancode key) {
  const int choice = key - SDL_SCANCODE_1;
  if (choice < 0 || first_choice + static_cast<std::size_t>(choice) >= question_.size()) return false;
  if (client_.send({"tilewire.answer", fmt::format("{}\n{}", question_.front(), choice)})) question_.clear();
  return true;
}

void Prompts::update() {
  for (const Event& event : client_.events()) {
    const auto* message = event.as<Message>();
    if (message != nullptr && message->name == "tilewire.ask") question_ = question_lines(message->data);
  }
  if (!client_.active()) question_.clear();
  if (!can_chat()) draft_.reset();
}

void Prompts::draw(Canvas& canvas) const {
  if (!question_.empty()) draw_question(canvas, question_[1], std::span(question_).subspan(first_choice));
  if (draft_) draw_chat_draft(canvas, to_team_ ? "to team: " : "to all: ", *draft_);
}

}  // namespace tilewire::viewer
