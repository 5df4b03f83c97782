#include "camera.hpp"

#include "support/games.hpp"

namespace tilewire::test {
namespace {

using viewer::Camera;
using viewer::CameraTarget;

constexpr Rect screen{0, 30, 1280, 720};
constexpr Rect large_map{0, 0, 200, 100};

Camera camera_on(const Rect& map, const std::optional<CameraTarget>& target) {
  Camera camera;
  camera.update(map, screen, target, {});
  return camera;
}

TEST(Camera, ASmallMapIsFittedAndCentredWhereverThePlayerIs) {
  const Rect map{-8, 4, 26, 26};
  for (const std::optional<CameraTarget> target : {std::optional<CameraTarget>(), {{{-7, 5}}}, {{{17, 29}}}})
    EXPECT_EQ(camera_on(map, target).to_screen(map), Rect::around(screen.centre(), {26 * 27, 26 * 27}));
}

TEST(Camera, OnALargeMapItFollowsThePlayerUpToTheEdge) {
  EXPECT_TRUE(near(camera_on(large_map, {{{70, 40}}}).to_screen(Vec2{70, 40}), screen.centre(), 0.01));
  EXPECT_TRUE(near(camera_on(large_map, {{{1, 99}}}).to_screen(Vec2{0, 100}), {0, screen.bottom()}, 0.01));
}

TEST(Camera, APlatformersCameraFollowsAndZoomsOutAsThePlayerClimbs) {
  Camera camera = camera_on(large_map, {{{70, 99}, true}});
  for (const float y : {80.0F, 50.0F, 20.0F}) {
    const float before = camera.scale();
    camera.update(large_map, screen, {{{70, y}, true}}, 10s);
    EXPECT_LT(camera.scale(), before * 0.95F);
    EXPECT_TRUE(near(camera.to_screen(Vec2{70, y}), screen.centre(), 0.01 * camera.scale()));
  }
}

TEST(Camera, ItGlidesAlikeAtAnyFrameRate) {
  const auto centre_after = [](int frames) {
    Camera camera = camera_on(large_map, {{{70, 40}}});
    for (int i = 0; i < frames; ++i) camera.update(large_map, screen, {{{80, 40}}}, 0.1s / frames);
    return camera.visible().centre();
  };
  EXPECT_TRUE(near(centre_after(3), {75, 40}, 2));
  EXPECT_TRUE(near(centre_after(3), centre_after(24), 0.01));
}

TEST(Camera, ItWaitsWhereAPlayerDiedAndShowsTheWholeMapOnceReleased) {
  Camera camera = camera_on(large_map, {{{70, 40}}});
  const Rect before = camera.visible();
  camera.update(large_map, screen, std::nullopt, 3s);
  EXPECT_EQ(camera.visible(), before);
  camera.release();
  camera.update(large_map, screen, std::nullopt, {});
  EXPECT_EQ(camera.to_screen(large_map), Rect::around(screen.centre(), {1200, 600}));
}

}  // namespace
}  // namespace tilewire::test
