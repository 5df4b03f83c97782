// Which picture a body is drawn with.
#include "presentation/stage.hpp"

namespace tilewire::test {
namespace {

const char* const animated_runner = R"(gravity = [0, 30]
  player = "hero"
  spawns = [{ at = [1.5, 6.4] }]
  tiles = { wall = {}, ledge = { one_way = true } }
  [kinds.hero]
  box = [0.8, 1]
  move = { type = "platformer", max_speed = 4, jump_speed = 14 }
  sprite = { run = "sheet:3", idle = "sheet:2", air = "sheet:4" }
  [kinds.lift]
  box = [3, 0.5]
  body = "kinematic"
)";

/// The tiles that the hero is drawn with over this time, in order and without repeats.
std::vector<int> tiles_shown(Onlooker& seen, Seconds time) {
  std::vector<int> ids;
  seen.remote.play = [&](Client&) {
    const int id = static_cast<int>(seen.sprite("hero").source.x / 16);
    if (ids.empty() || ids.back() != id) ids.push_back(id);
  };
  seen.rig.run(time);
  seen.remote.play = {};
  return ids;
}

TEST(Sprites, AListHasOneForEachTeamInAnyForm) {
  const GamePtr game = Stage().game(
      "teams = ['a', 'b', 'c']\nplayer = 'hero'\n"
      "kinds.hero = { circle = 1, z = -2.5, sprite = [3, 'sheet:4', 'sky.bmp'] }");
  EXPECT_EQ(Onlooker(game, {.team = "a"}).sprite("hero").source, sheet_tile(2));
  EXPECT_EQ(Onlooker(game, {.team = "b"}).sprite("hero").source, sheet_tile(4));
  const Onlooker seen(game, {.team = "c"});
  EXPECT_EQ(seen.sprite("hero").image, 1U);
  EXPECT_EQ(seen.sprite("hero").area, Rect::around(seen.body("hero").position, {3, 2}));
  EXPECT_EQ(seen.art.z(seen.body("hero")), -2.5);
}

TEST(Sprites, ABodyAimsOnlyIfItsMoveFacesTheAim) {
  const auto aims = [](const std::string& keys) {
    const Onlooker seen(Stage().game("player = 'hero'\n[kinds.hero]\ncircle = 1\n" + keys));
    return seen.art.aims(seen.body("hero"));
  };
  EXPECT_TRUE(aims("move = { type = 'top-down', face = 'aim' }"));
  EXPECT_TRUE(aims("move = { type = 'platformer', face = 'aim' }"));
  EXPECT_FALSE(aims("move = { type = 'top-down', face = 'move' }"));
  EXPECT_FALSE(aims("move = { type = 'top-down' }"));
  EXPECT_FALSE(aims(""));
}

TEST(Sprites, WithoutAMapAnImageCoversTheBody) {
  const Stage stage;
  const Onlooker seen(content::load_game(stage.scratch.write(
      "bare.toml", "size = [20, 20]\nplayer = 'hero'\nkinds.hero = { box = [1, 4], sprite = 'sky.bmp' }")));
  EXPECT_EQ(seen.sprite("hero").area, Rect::around(seen.body("hero").position, {6, 4}));
}

TEST(Sprites, ASizeIsInTilesOrThatOfTheBodyWithAMapOrWithout) {
  const Stage stage;
  const auto size_of = [&](bool has_map, const std::string& size) {
    const std::string keys =
        "player = 'hero'\nkinds.hero = { box = [1, 4], sprite = 'sky.bmp', sprite_size = " + size + " }";
    const Onlooker seen(
        has_map ? stage.game(keys)
                : content::load_game(stage.scratch.write("bare.toml", "size = [20, 20]\n" + keys)));
    return Vec2{seen.sprite("hero").area.width, seen.sprite("hero").area.height};
  };
  for (const bool has_map : {true, false}) {
    EXPECT_EQ(size_of(has_map, "'body'"), (Vec2{1, 4}));
    EXPECT_EQ(size_of(has_map, "[0.5, 0.25]"), (Vec2{0.5, 0.25}));
  }
  EXPECT_TRUE(contains(error_of([&] { size_of(true, "2"); }), "a width and a height in tiles"));
  EXPECT_TRUE(contains(error_of([&] { size_of(true, "[0, 1]"); }), "sprite_size"));
}

TEST(Sprites, AValueChoosesFirstAndThenTheMotion) {
  const auto source_of = [](const std::string& keys) {
    Onlooker seen(Stage().game("bodies = [{ kind = 'ball', at = [2, 2], " + keys + R"( }]
      kinds.ball = { circle = 0.1, sprite = { by = "colour", 1 = { run = 4, idle = 3 }, 2 = { idle = 5 }, 3 = 2 } })"));
    return seen.sprite("ball").source;
  };
  EXPECT_EQ(source_of("values = { colour = 1 }"), sheet_tile(2));
  EXPECT_EQ(source_of("values = { colour = 1 }, velocity = [1, 0]"), sheet_tile(3));
  EXPECT_EQ(source_of("values = { colour = 2 }, velocity = [1, 0]"), sheet_tile(4));
  EXPECT_EQ(source_of("values = { colour = 3 }, velocity = [1, 0]"), sheet_tile(1));
  EXPECT_EQ(source_of("values = { colour = 9 }, velocity = [1, 0]"), sheet_tile(3));
}

TEST(Sprites, AValueChoosesAndTheFirstPictureIsTheDefault) {
  Onlooker seen(Stage().game(R"(bodies = [{ kind = "gate", at = [2, 2] }, { kind = "flag", at = [6, 2] }]
    kinds.gate = { circle = 1, sprite = { by = "open", true = 3, 0 = 4, "0.5" = 5 } }
    kinds.flag = { circle = 1, values = { state = "7" }, sprite = { by = "state", home = 3, 7 = 4 } })"));
  EXPECT_EQ(seen.sprite("gate").source, sheet_tile(3));
  EXPECT_EQ(seen.sprite("flag").source, sheet_tile(3));
  for (const auto& [value, id] : {std::pair{1.0, 2}, {0.5, 4}, {9.0, 2}}) {
    seen.rig.match().bodies("gate").front().set("open", value);
    seen.rig.run(0.2s);
    EXPECT_EQ(seen.sprite("gate").source, sheet_tile(id)) << value;
  }
}

TEST(Sprites, APlatformerIsInTheAirForAWholeJumpEvenThroughALedge) {
  const GamePtr game =
      Stage(Stage::layer("", {"", "", "", "", "", "2222", "", "111111111111"})).game(animated_runner);
  Onlooker seen(game);
  EXPECT_EQ(tiles_shown(seen, 0.2s), std::vector{2});
  seen.client.set_input({.buttons = seen.client.level().button("jump")});
  seen.rig.run(0.1s);
  EXPECT_EQ(tiles_shown(seen, 1.5s), (std::vector{4, 2}));
  EXPECT_NEAR(seen.body("hero").position.y, 4.5, 0.1);
  seen.client.set_input({.move = {1, 0}});
  EXPECT_EQ(tiles_shown(seen, 1.5s), (std::vector{3, 4, 3}));
  // An earlier client draws it idle.
  EXPECT_EQ(game->def().kinds[0].sprites, std::vector{3U});
}

TEST(Sprites, ARiderOfAPlatformStandsStill) {
  Onlooker seen(
      Stage().game("bodies = [{ kind = 'lift', path = [[2, 5], [9, 2]] }]\n" + std::string(animated_runner)));
  seen.rig.body_of(seen.remote).teleport(seen.rig.match().bodies("lift").front().position() - Vec2{0, 0.8F});
  seen.rig.run(0.7s);
  EXPECT_EQ(tiles_shown(seen, 1s), std::vector{2});
  EXPECT_GT(seen.body("hero").velocity.x, 1);
}

TEST(Sprites, ATopDownBodyRunsInAnyDirection) {
  Onlooker seen(
      Stage().game("player = 'hero'\nspawns = [{ at = [2, 2] }]\n"
                   "kinds.hero = { circle = 0.4, move.type = 'top-down', sprite = { idle = 3, run = 4 } }"));
  EXPECT_EQ(tiles_shown(seen, 0.2s), std::vector{2});
  seen.client.set_input({.move = {0, 1}});
  seen.rig.run(0.1s);
  EXPECT_EQ(tiles_shown(seen, 0.2s), std::vector{3});
}

}  // namespace
}  // namespace tilewire::test
