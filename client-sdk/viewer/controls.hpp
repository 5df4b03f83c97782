// Turns the keyboard, the mouse and a gamepad into a player's input.
#pragma once

#include <bitset>
#include <optional>

#include "drawing/canvas.hpp"

namespace tilewire::viewer {

/// What a player's body can do with up and down.
struct Abilities {
  bool climbs = false;
  bool drops_through = false;
};

class Controls {
 public:
  void handle(const SDL_Event& event);
  /// The key has been used for something else, so it does not count until it is pressed again.
  void ignore(SDL_Scancode key) { ignored_keys_.set(key); }
  /// Call it once a frame. `own` is where the player's body is in the window, for the mouse to aim from.
  Input read(const Level& level, std::optional<Vec2> own, Abilities abilities = {});
  /// One line that names the keys of this game.
  static std::string help(const Level& level, Abilities abilities);

 private:
  bool down(SDL_Scancode key) const;
  bool down(SDL_GameControllerButton button) const;
  bool pulled(SDL_GameControllerAxis trigger) const;
  Vec2 stick(SDL_GameControllerAxis x, SDL_GameControllerAxis y) const;
  Buttons read_buttons(const Level& level, Abilities abilities) const;

  SdlPtr<SDL_GameController> pad_;
  /// The mouse position. It is empty until the mouse has moved, and is cleared when a gamepad stick aims.
  std::optional<Vec2> pointer_;
  // What was pressed since the last frame. A press counts even if it has already been released.
  std::bitset<SDL_NUM_SCANCODES> tapped_keys_;
  std::bitset<SDL_CONTROLLER_BUTTON_MAX> tapped_buttons_;
  Uint32 clicked_ = 0;
  std::bitset<SDL_NUM_SCANCODES> ignored_keys_;
};

}  // namespace tilewire::viewer
