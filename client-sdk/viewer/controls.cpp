#include "controls.hpp"

namespace tilewire::viewer {
namespace {

constexpr float dead_zone = 0.25F;
constexpr std::size_t digit_keys = 9;

/// The bindings of the game's buttons in order, leaving out `jump`. Keys are bound by physical position,
/// whatever the keyboard layout.
struct Binding {
  const char* name;
  SDL_Scancode key;
  Uint32 mouse;
  SDL_GameControllerButton button;
  SDL_GameControllerAxis trigger;
};
constexpr std::array<Binding, 3> bindings{{
    {"J/click", SDL_SCANCODE_J, SDL_BUTTON_LMASK, SDL_CONTROLLER_BUTTON_X, SDL_CONTROLLER_AXIS_TRIGGERRIGHT},
    {"K/right click", SDL_SCANCODE_K, SDL_BUTTON_RMASK, SDL_CONTROLLER_BUTTON_B,
     SDL_CONTROLLER_AXIS_TRIGGERLEFT},
    {"L", SDL_SCANCODE_L, SDL_BUTTON_MMASK, SDL_CONTROLLER_BUTTON_Y, SDL_CONTROLLER_AXIS_INVALID},
}};

/// Space is for `jump`, or else for the first button.
std::size_t main_button(const std::vector<std::string>& names) {
  const auto jump = std::ranges::find(names, "jump");
  return jump == names.end() ? 0 : static_cast<std::size_t>(jump - names.begin());
}

}  // namespace

void Controls::handle(const SDL_Event& event) {
  switch (event.type) {
    case SDL_KEYDOWN:
      if (event.key.repeat == 0) ignored_keys_.reset(event.key.keysym.scancode);
      tapped_keys_.set(event.key.keysym.scancode);
      break;
    case SDL_MOUSEBUTTONDOWN:
      if (event.button.button <= SDL_BUTTON_RIGHT) clicked_ |= SDL_BUTTON(event.button.button);
      break;
    case SDL_MOUSEMOTION: pointer_ = {float(event.motion.x), float(event.motion.y)}; break;
    case SDL_CONTROLLERBUTTONDOWN:
      if (event.cbutton.button < tapped_buttons_.size()) tapped_buttons_.set(event.cbutton.button);
      break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
      if (pad_ && SDL_GameControllerGetAttached(pad_.get()) == SDL_FALSE) pad_.reset();
      for (int i = 0; !pad_ && i < SDL_NumJoysticks(); ++i) pad_.reset(SDL_GameControllerOpen(i));
      break;
    default: break;
  }
}

bool Controls::down(SDL_Scancode key) const {
  return !ignored_keys_[key] && (tapped_keys_[key] || SDL_GetKeyboardState(nullptr)[key] != 0);
}

bool Controls::down(SDL_GameControllerButton button) const {
  return pad_ &&
         (tapped_buttons_[std::size_t(button)] || SDL_GameControllerGetButton(pad_.get(), button) != 0);
}

bool Controls::pulled(SDL_GameControllerAxis trigger) const {
  return pad_ && trigger != SDL_CONTROLLER_AXIS_INVALID &&
         SDL_GameControllerGetAxis(pad_.get(), trigger) > SDL_JOYSTICK_AXIS_MAX / 2;
}

Vec2 Controls::stick(SDL_GameControllerAxis x, SDL_GameControllerAxis y) const {
  if (!pad_) return {};
  const Vec2 tilt =
      Vec2{float(SDL_GameControllerGetAxis(pad_.get(), x)), float(SDL_GameControllerGetAxis(pad_.get(), y))} /
      SDL_JOYSTICK_AXIS_MAX;
  return unit(tilt) * std::clamp((length(tilt) - dead_zone) / (1 - dead_zone), 0.0F, 1.0F);
}

Buttons Controls::read_buttons(const Level& level, Abilities abilities) const {
  const std::vector<std::string>& names = level.buttons();
  const Uint32 mouse = clicked_ | SDL_GetMouseState(nullptr, nullptr);
  Buttons buttons = 0;
  for (std::size_t i = 0, bound = 0; i < names.size(); ++i) {
    bool held = i < digit_keys && down(static_cast<SDL_Scancode>(SDL_SCANCODE_1 + i));
    if (i == main_button(names)) held |= down(SDL_SCANCODE_SPACE) || down(SDL_CONTROLLER_BUTTON_A);
    if (names[i] == "jump") {
      // A key that did both would jump off the ladder that it climbs.
      held |= !abilities.climbs && (down(SDL_SCANCODE_W) || down(SDL_SCANCODE_UP));
    } else if (bound < bindings.size()) {
      const Binding& binding = bindings[bound++];
      held |= down(binding.key) || (mouse & binding.mouse) != 0 || down(binding.button) ||
              pulled(binding.trigger);
    }
    if (held) buttons |= Buttons{1} << i;
  }
  return buttons;
}

Input Controls::read(const Level& level, std::optional<Vec2> own, Abilities abilities) {
  const auto held = [&](SDL_Scancode letter, SDL_Scancode arrow, SDL_GameControllerButton button) {
    return down(letter) || down(arrow) || down(button) ? 1.0F : 0.0F;
  };
  Input input{.move = {held(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT) -
                           held(SDL_SCANCODE_A, SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT),
                       held(SDL_SCANCODE_S, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN) -
                           held(SDL_SCANCODE_W, SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP)},
              .aim = stick(SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY),
              .buttons = read_buttons(level, abilities)};
  if (input.move == Vec2{}) input.move = stick(SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
  if (input.aim != Vec2{}) pointer_.reset();
  if (pointer_ && own) input.aim = *pointer_ - *own;
  tapped_keys_.reset();
  tapped_buttons_.reset();
  clicked_ = 0;
  return input;
}

std::string Controls::help(const Level& level, Abilities abilities) {
  const std::vector<std::string>& names = level.buttons();
  std::string line = "WASD/arrows: move";
  if (abilities.climbs) line += "   W/S: climb";
  for (std::size_t i = 0, bound = 0; i < names.size() && i < digit_keys; ++i) {
    if (names[i] == "jump") {
      line += abilities.climbs ? "   Space" : "   Space/W";
    } else {
      line += i == main_button(names) ? "   Space/" : "   ";
      line += bound < bindings.size() ? bindings[bound++].name : std::to_string(i + 1);
    }
    line += ": " + names[i];
  }
  if (abilities.drops_through) line += "   S+Space: drop down";
  return line;
}

}  // namespace tilewire::viewer
