// What a player types and picks: a line for the chat, and the answer to a mode's question.
#pragma once

#include <optional>
#include <vector>

#include "drawing/canvas.hpp"
#include "tilewire/client.hpp"

namespace tilewire::viewer {

class Prompts {
 public:
  explicit Prompts(Client& client) : client_(client) {}

  /// Returns true if the event was meant for a prompt. Nothing else should then get it.
  bool take(const SDL_Event& event);
  /// Call it after each update of the client.
  void update();
  void draw(Canvas& canvas) const;

  bool can_chat() const;
  bool is_typing() const { return draft_.has_value(); }

 private:
  bool type(const SDL_Event& event, std::string& draft);
  bool answer(SDL_Scancode key);

  Client& client_;
  std::optional<std::string> draft_;
  bool to_team_ = false;
  /// The lines of the question's message: its id, its text and its choices. Empty if there is none.
  std::vector<std::string> question_;
};

}  // namespace tilewire::viewer
