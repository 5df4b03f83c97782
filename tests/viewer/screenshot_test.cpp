// The built viewer, with no display, judged by the pixels of its screenshots.
#include <SDL_image.h>

#include <csignal>
#include <thread>

#include "drawing/canvas.hpp"
#include "presentation/stage.hpp"
#include "scene.hpp"
#include "support/process.hpp"
#include "viewer/gallery.hpp"

namespace tilewire::test {
namespace {

constexpr std::uint32_t background = 0x204060;

/// Between the bars, the gallery's 10 by 6 tiles are 64 pixels each, with 80 to spare on either side.
struct Shot {
  explicit Shot(const Words& flags, const std::string& driver = "dummy")
      : outcome(
            run(Words{"tilewire-view", "--size", "800x432", "--screenshot", scratch.path("shot.png")} + flags,
                {"SDL_VIDEODRIVER=" + driver})) {
    const viewer::SdlPtr<SDL_Surface> file(IMG_Load(scratch.path("shot.png").c_str()));
    if (!file) throw std::runtime_error("there is no screenshot: " + outcome.err);
    image.reset(SDL_ConvertSurfaceFormat(file.get(), SDL_PIXELFORMAT_ARGB8888, 0));
  }

  std::span<const std::uint32_t> pixels() const {
    return {static_cast<const std::uint32_t*>(image->pixels), std::size_t(image->w) * std::size_t(image->h)};
  }
  std::uint32_t at(float x, float y) const {
    return pixels()[std::size_t(30 + y * 64) * 800 + std::size_t(80 + x * 64)] & 0xFFFFFF;
  }
  /// At the very corners, where a neighbour in the sheet would bleed in.
  Quarters corners(const Rect& area) const {
    const float right = area.right() - 0.01F;
    const float bottom = area.bottom() - 0.01F;
    return {at(area.x, area.y), at(right, area.y), at(area.x, bottom), at(right, bottom)};
  }
  /// Near the middle, which the outline of a turned sprite does not reach.
  Quarters quarters(Vec2 centre) const { return corners(Rect::around(centre, {0.4F, 0.4F})); }
  std::ptrdiff_t count(viewer::Colour colour) const {
    return std::ranges::count(pixels(), colour.rgb | 0xFF000000);
  }

  Scratch scratch;
  Outcome outcome;
  viewer::SdlPtr<SDL_Surface> image;
};

/// "badc" is the picture mirrored left to right.
Quarters arranged(const Quarters& picture, std::string_view order) {
  Quarters result{};
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = picture.at(std::size_t(order[i] - 'a'));
  return result;
}

void expect_gallery(const Shot& shot) {
  EXPECT_EQ(shot.outcome.status, 0) << shot.outcome.err;
  float x = 1;
  for (const char* order : {"abcd", "acbd", "cdab", "bdac", "badc", "cadb", "dcba", "dbca"})
    EXPECT_EQ(shot.corners({x++, 1, 1, 1}), arranged(tile_quarters, order)) << order;
  EXPECT_EQ(shot.corners({1, 3, 1, 2}), tile_quarters);
  EXPECT_EQ(shot.corners({3, 4, 2, 1}), arranged(tile_quarters, "acbd"));
  EXPECT_EQ(shot.at(5.5, 4.5), viewer::name_colour("wall").rgb);
  EXPECT_EQ(shot.quarters({6.5, 4.5}), tile_quarters) << "the roof covers a statue";
  EXPECT_EQ(shot.quarters({7.5, 4.5}), arranged(sprite_quarters, "cadb"));
  EXPECT_EQ(shot.at(0, 2.5), background);
  EXPECT_EQ(shot.at(-0.01F, 2.5), viewer::dark_background.rgb);
}

TEST(Screenshot, OfALiveMatchHasEveryFlipTheSpritesAndTheRoofOverThem) {
  const Scratch scratch;
  const Serving server(write_gallery(scratch));
  for (const char* driver : {"dummy", "offscreen"}) {
    const Shot shot({"--connect", server.address(), "--match", driver, "--team", "blue", "--after", "1"},
                    driver);
    expect_gallery(shot);
    EXPECT_EQ(shot.quarters({8.5, 3}), sprite_quarters);
    EXPECT_EQ(shot.count(viewer::green), 30 * 4) << "a full health bar";
    EXPECT_GT(shot.count(viewer::yellow), 0) << "the player's own name";
    EXPECT_EQ(shot.count(viewer::pink), 0);
  }
}

TEST(Screenshot, OfASpectatorHasNoBodyOfItsOwnAndCanHaveTheOverlay) {
  const Scratch scratch;
  const Serving server(write_gallery(scratch));
  const Shot plain({"--connect", server.address(), "--spectate", "--after", "1"});
  expect_gallery(plain);
  EXPECT_EQ(plain.at(8.5, 3), background) << "where a player would stand";
  const Shot shot({"--connect", server.address(), "--spectate", "--overlay", "--after", "1"});
  EXPECT_EQ(shot.outcome.status, 0) << shot.outcome.err;
  EXPECT_EQ(shot.at(7.25, 4.5), viewer::green.rgb) << "the side of the turned statue";
}

TEST(Screenshot, OfAReplayShowsTheMomentThatWasAskedFor) {
  const Scratch scratch;
  const std::string folder = scratch.path("recordings");
  Serving server(write_gallery(scratch), {"--record", folder, "--drain-seconds", "0"});
  ASSERT_EQ(run({"tilewire-bot", "--connect", server.address(), "--seconds", "2"}).status, 0);
  server.signal(SIGTERM);
  ASSERT_EQ(server.wait().status, 0);
  const std::string file = std::filesystem::directory_iterator(folder)->path().string();

  const Shot early({"--replay", file, "--after", "0.2"});
  expect_gallery(early);
  EXPECT_EQ(early.quarters({8.5, 4.5}), sprite_quarters);
  const Shot late({"--replay", file, "--after", "1000"});
  EXPECT_EQ(late.at(8.5, 4.9F), background);
}

/// The pixels of a colour in an area of the window.
int count_in(const Shot& shot, const SDL_Rect& area, viewer::Colour colour) {
  int count = 0;
  for (int y = area.y; y < area.y + area.h; ++y) {
    for (int x = area.x; x < area.x + area.w; ++x)
      count += (shot.pixels()[std::size_t(y) * 800 + std::size_t(x)] & 0xFFFFFF) == colour.rgb ? 1 : 0;
  }
  return count;
}

TEST(Screenshot, HasTheMarkOfABotAndAQuestion) {
  const Scratch scratch;
  scratch.write("rules.lua",
                "return { on_join = function(_, player) player:ask('Tea?', {'yes'}, print) end }");
  const Serving server(scratch.write("game.toml", "size = [2, 20]\nmode = 'rules.lua'"), {"--bots", "2"});
  const Shot shot({"--connect", server.address(), "--after", "0.5"});
  EXPECT_GT(count_in(shot, {80, 49, 40, 15}, viewer::grey), 0) << "the second row of the list of players";
  EXPECT_EQ(count_in(shot, {80, 34, 40, 15}, viewer::grey), 0) << "the person's row";
  EXPECT_GT(count_in(shot, {700, 370, 100, 40}, viewer::yellow), 0) << "the question";
}

TEST(Screenshot, HasALineThatAnotherPlayerSays) {
  const Scratch scratch;
  const Serving server(scratch.write("game.toml", "size = [2, 20]\nchat = true"));
  Client talker = Client::connect({.address = server.address()});
  const std::jthread talking([&](const std::stop_token& stop) {
    bool has_spoken = false;
    for (; !stop.stop_requested(); std::this_thread::sleep_for(10ms)) {
      talker.update();
      if (!has_spoken && talker.players().size() == 2) has_spoken = talker.chat("welcome");
    }
  });
  const Shot shot({"--connect", server.address(), "--after", "1.5"});
  EXPECT_GT(count_in(shot, {0, 376, 200, 15}, viewer::white), 0);
}

/// A recording of the workshop.
class WorkshopScreenshot : public testing::Test {
 protected:
  WorkshopScreenshot() {
    Rig rig(content::load_game(source_file("tests/fixtures/workshop/game.toml")), {.records = true});
    rig.join();
    rig.run(2s);
    file_ = scratch_.write("workshop.twrec", finish_recording(rig));
  }

  Shot shot(const Words& flags = {}) const { return Shot(Words{"--replay", file_, "--after", "1"} + flags); }

  /// The pixels of a colour within a quarter of a tile. The workshop's tiles are half as large as the
  /// gallery's.
  static int count_near(const Shot& shot, Vec2 point, viewer::Colour colour) {
    int count = 0;
    for (int y = -8; y < 8; ++y) {
      for (int x = -8; x < 8; ++x)
        count += shot.at(point.x / 2 + float(x) / 64, point.y / 2 + float(y) / 64) == colour.rgb ? 1 : 0;
    }
    return count;
  }

 private:
  Scratch scratch_;
  std::string file_;
};

TEST_F(WorkshopScreenshot, HasLinesRopesSpringsAndParts) {
  const Shot plain = shot();
  EXPECT_GT(count_near(plain, {5, 2}, viewer::rope_colour), 0) << "the lamp's line";
  EXPECT_GT(count_near(plain, {8, 2}, viewer::rope_colour), 0);
  EXPECT_GT(count_near(plain, {11, 2}, viewer::spring_colour), 0);
  EXPECT_EQ(count_near(plain, {14, 9.6F}, viewer::plain_ground), 0) << "the shield, turned with the boss";
  EXPECT_EQ(count_near(plain, {15.6F, 8}, viewer::plain_ground), 16 * 16);
  EXPECT_EQ(plain.count(viewer::purple), 0);
}

TEST_F(WorkshopScreenshot, TheOverlayHasPinsPartsAndSurfaces) {
  const Shot overlay = shot({"--overlay"});
  for (const Vec2 pin : {Vec2{14, 2}, Vec2{17, 3}, Vec2{8.5, 4}})
    EXPECT_GT(count_near(overlay, pin, viewer::purple), 0) << pin;
  EXPECT_GT(count_near(overlay, {14, 9.3F}, viewer::orange), 0) << "the shield";
  EXPECT_GT(count_near(overlay, {7.5, 11.5}, viewer::blue), 0) << "ice";
  EXPECT_GT(count_near(overlay, {10.5, 11.5}, viewer::orange), 0) << "mud";
  EXPECT_GT(count_near(overlay, {2.5, 7.5}, viewer::white), 0) << "a ladder";
  EXPECT_GT(count_near(overlay, {13.25, 11.5}, viewer::yellow),
            count_near(overlay, {13.75, 11.5}, viewer::yellow))
      << "the head of the belt's arrow is on the left";
}

TEST(ViewerScene, DrawsASwingAsAnArcForTheSwingerAndForOthers) {
  Rig rig(game_of(R"(size = [10, 6]
player = "hero"
buttons = ["swing"]
spawns = [{ at = [4, 3] }]
[kinds.hero]
circle = 0.3
move = { type = "top-down" }
weapons = [{ button = "swing", cooldown = 9, arc = 90, reach = 2 }])"));
  Remote& swinger = rig.join();
  Remote& spectator = rig.join({}, {.spectate = true});
  rig.run(0.5s);
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  viewer::Canvas canvas(640, 384);
  viewer::Camera camera;
  camera.update(swinger.client.level().bounds(), {0, 0, 640, 384}, std::nullopt, {});
  viewer::Scene own(canvas, camera, swinger.client);
  viewer::Scene other(canvas, camera, spectator.client);
  swinger.play = [&](Client& /*client*/) { own.update({}); };
  spectator.play = [&](Client& /*client*/) { other.update({}); };
  swinger.client.set_input({.buttons = swinger.client.level().button("swing")});
  rig.run(0.5s);

  const Scratch scratch;
  for (viewer::Scene* scene : {&own, &other}) {
    scene->draw();
    canvas.save(scratch.path("shot.png"));
    const viewer::SdlPtr<SDL_Surface> file(IMG_Load(scratch.path("shot.png").c_str()));
    const viewer::SdlPtr<SDL_Surface> image(
        SDL_ConvertSurfaceFormat(file.get(), SDL_PIXELFORMAT_ARGB8888, 0));
    const auto is_drawn = [&](float angle, float distance) {
      const Vec2 point = camera.to_screen(Vec2{4, 3} + direction(angle) * distance);
      const auto* pixels = static_cast<const std::uint32_t*>(image->pixels);
      return (pixels[int(point.y) * image->w + int(point.x)] & 0xFFFFFF) == viewer::yellow.rgb;
    };
    EXPECT_TRUE(is_drawn(-30, 2) && is_drawn(30, 2));
    EXPECT_FALSE(is_drawn(60, 2));
    EXPECT_FALSE(is_drawn(0, 1.3F));
  }
}

TEST(Screenshot, OfARefusedJoinSaysWhyAndTheStatusIsOne) {
  const Scratch scratch;
  const Serving server(write_gallery(scratch));
  const Shot shot({"--connect", server.address(), "--team", "green", "--after", "20"});
  EXPECT_EQ(shot.outcome.status, 1);
  EXPECT_TRUE(contains(shot.outcome.err, "green"));
  EXPECT_GT(shot.count(viewer::red), 0);
}

TEST(Screenshot, WithNoDisplayNothingIsPrinted) {
  const Scratch scratch;
  const Serving server("sandbox");
  const Words viewer{"env", "-i", built("tilewire-view"), "--connect", server.address()};
  const Outcome outcome = run(viewer + Words{"--screenshot", scratch.path("shot.png")});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
}

TEST(Screenshot, ABadFlagOrFileIsNamedAndTheStatusIsTwo) {
  const Scratch scratch;
  for (const Words& flags : {Words{"--replay", scratch.write("notes.txt", "no recording")},
                             Words{"--after", "1"}, Words{"--size", "9x9"}}) {
    const Outcome outcome = run(Words{"tilewire-view"} + flags, {"SDL_VIDEODRIVER=dummy"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(contains(outcome.err, flags[0] == "--replay" ? flags[1] : flags[0]));
  }
}

}  // namespace
}  // namespace tilewire::test
