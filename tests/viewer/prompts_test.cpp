#include "prompts.hpp"

#include "controls.hpp"
#include "support/rig.hpp"

namespace tilewire::test {
namespace {

class ViewerPrompts : public testing::Test {
 protected:
  ViewerPrompts() {
    remote.play = [this](Client& /*client*/) { prompts.update(); };
  }

  static SDL_Event key_down(SDL_Scancode key, SDL_Keycode symbol = 0, SDL_Keymod modifiers = KMOD_NONE) {
    SDL_Event event{.type = SDL_KEYDOWN};
    event.key.keysym = {key, symbol, static_cast<Uint16>(modifiers), 0};
    return event;
  }
  bool enter(SDL_Keymod modifiers = KMOD_NONE) {
    return prompts.take(key_down(SDL_SCANCODE_RETURN, SDLK_RETURN, modifiers));
  }
  bool type(std::string_view text) {
    SDL_Event event{.text = {.type = SDL_TEXTINPUT, .timestamp = 0, .windowID = 0, .text = {}}};
    std::ranges::copy(text, std::begin(event.text.text));
    return prompts.take(event);
  }

  Rig rig{game_of("size = [9, 9]\nteams = ['red']\nbuttons = ['fire']\nchat = true")};
  Remote& remote = rig.join({}, {.name = "ada"});
  viewer::Prompts prompts{remote.client};
};

TEST_F(ViewerPrompts, EnterOpensAndSendsALineAndEscapeDropsIt) {
  EXPECT_FALSE(type("w"));
  EXPECT_TRUE(enter(KMOD_LSHIFT));
  EXPECT_TRUE(type("caféé"));
  EXPECT_TRUE(prompts.take(key_down(SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE)));
  EXPECT_TRUE(enter());
  enter();
  type("never mind");
  EXPECT_TRUE(prompts.take(key_down(SDL_SCANCODE_ESCAPE, SDLK_ESCAPE)));
  EXPECT_FALSE(prompts.is_typing());
  enter();
  for (std::size_t i = 0; i < ChatLine::max_bytes + 9; ++i) type("x");
  enter();
  rig.run(0.5s);
  const PlayerId own = remote.client.own_player_id();
  EXPECT_EQ(remote.heard<ChatLine>(),
            (std::vector<ChatLine>{{own, "ada", "café", true},
                                   {own, "ada", std::string(ChatLine::max_bytes, 'x')}}));
}

TEST_F(ViewerPrompts, ANumberKeyAnswersAQuestionOnce) {
  std::vector<std::size_t> answers;
  EXPECT_FALSE(prompts.take(key_down(SDL_SCANCODE_1)));
  rig.match().players().front().ask("Tea?", {"yes", "no"},
                                    [&](std::size_t choice) { answers.push_back(choice); });
  rig.run(0.5s);
  EXPECT_FALSE(prompts.take(key_down(SDL_SCANCODE_3)));
  EXPECT_TRUE(prompts.take(key_down(SDL_SCANCODE_2)));
  EXPECT_FALSE(prompts.take(key_down(SDL_SCANCODE_1)));
  rig.run(0.5s);
  EXPECT_EQ(answers, std::vector<std::size_t>{1});
}

TEST_F(ViewerPrompts, TheKeyOfAnAnswerPressesNoButtonUntilItIsPressedAgain) {
  viewer::Controls controls;
  SDL_Event key = key_down(SDL_SCANCODE_1);
  controls.ignore(SDL_SCANCODE_1);
  key.key.repeat = 1;
  controls.handle(key);
  EXPECT_EQ(controls.read(remote.client.level(), {}).buttons, 0U);
  controls.handle(key_down(SDL_SCANCODE_1));
  EXPECT_EQ(controls.read(remote.client.level(), {}).buttons, 1U);
}

}  // namespace
}  // namespace tilewire::test
