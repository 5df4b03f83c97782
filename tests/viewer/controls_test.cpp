#include "controls.hpp"

#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

class ViewerControls : public testing::Test {
 protected:
  void SetUp() override {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    ASSERT_EQ(SDL_Init(SDL_INIT_GAMECONTROLLER), 0) << SDL_GetError();
  }
  void TearDown() override {
    controls = {};
    SDL_Quit();
  }

  Input next_frame() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) controls.handle(event);
    return controls.read(level, Vec2{100, 100});
  }
  void tap(SDL_Scancode key) {
    SDL_Event event{.type = SDL_KEYDOWN};
    event.key.keysym.scancode = key;
    controls.handle(event);
  }

  MatchFixture fixture{game_of(R"(size = [9, 9]
player = "hero"
buttons = ["fire", "dash"]
kinds.hero = { box = [1, 1], move = { type = "platformer" } })")};
  Level level = fixture.match().level();
  viewer::Controls controls;
};

TEST_F(ViewerControls, ATapShorterThanAFrameCountsOnce) {
  tap(SDL_SCANCODE_SPACE);
  tap(SDL_SCANCODE_K);
  tap(SDL_SCANCODE_LEFT);
  const Input input = next_frame();
  EXPECT_EQ(input.buttons, level.button("jump") | level.button("dash"));
  EXPECT_EQ(input.move, (Vec2{-1, 0}));
  EXPECT_EQ(next_frame().buttons, 0U);
}

TEST_F(ViewerControls, UpJumpsUnlessTheBodyCanClimb) {
  tap(SDL_SCANCODE_W);
  EXPECT_EQ(next_frame().buttons, level.button("jump"));
  EXPECT_TRUE(contains(viewer::Controls::help(level, {}), "Space/W: jump"));

  const viewer::Abilities both{.climbs = true, .drops_through = true};
  tap(SDL_SCANCODE_W);
  const Input up = controls.read(level, std::nullopt, both);
  EXPECT_EQ(up.move, (Vec2{0, -1}));
  EXPECT_EQ(up.buttons, 0U);
  tap(SDL_SCANCODE_S);
  tap(SDL_SCANCODE_SPACE);
  const Input drop = controls.read(level, std::nullopt, both);
  EXPECT_EQ(drop.move, (Vec2{0, 1}));
  EXPECT_EQ(drop.buttons, level.button("jump"));
  for (const char* words : {"W/S: climb", " Space: jump", "S+Space: drop down"})
    EXPECT_TRUE(contains(viewer::Controls::help(level, both), words));
}

TEST_F(ViewerControls, TheMouseAimsFromTheBodyOnceItHasMovedAndFires) {
  EXPECT_EQ(next_frame().aim, Vec2{});
  SDL_Event motion{.type = SDL_MOUSEMOTION};
  motion.motion.x = 130;
  motion.motion.y = 60;
  controls.handle(motion);
  SDL_Event click{.type = SDL_MOUSEBUTTONDOWN};
  click.button.button = SDL_BUTTON_LEFT;
  controls.handle(click);
  const Input input = next_frame();
  EXPECT_EQ(input.aim, (Vec2{30, -40}));
  EXPECT_EQ(input.buttons, level.button("fire"));
}

TEST_F(ViewerControls, AGamepadMovesAimsAndPressesUntilItIsUnplugged) {
  if (SDL_NumJoysticks() > 0) GTEST_SKIP() << "a real gamepad is plugged in";
  const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                              SDL_CONTROLLER_BUTTON_MAX, 0);
  SDL_Joystick* pad = SDL_JoystickOpen(index);
  ASSERT_NE(pad, nullptr) << SDL_GetError();
  next_frame();
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX / 10);
  EXPECT_EQ(next_frame().move, Vec2{}) << "a stick at rest is never quite in the middle";

  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MIN);
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
  SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
  const Input input = next_frame();
  EXPECT_TRUE(near(input.move, {1, 0}, 0.01));
  EXPECT_TRUE(near(input.aim, {0, -1}, 0.01));
  EXPECT_EQ(input.buttons, level.button("jump") | level.button("fire"));

  SDL_JoystickDetachVirtual(index);
  EXPECT_EQ(next_frame().move, Vec2{});
}

}  // namespace
}  // namespace tilewire::test
