#include "tilewire/art.hpp"

#include "sim/math/geometry.hpp"
#include "support/rig.hpp"
#include "view/image_header.hpp"
#include "viewer/gallery.hpp"

namespace tilewire::test {
namespace {

using namespace std::string_view_literals;

struct Visit {
  explicit Visit(const std::string& move = "top-down")
      : rig(content::load_game(write_gallery(scratch, move))),
        client(rig.join({}, {.team = "blue"}).client),
        art(client) {
    rig.run(0.5s);
  }

  const BodyView& hero_after(Vec2 move) {
    client.set_input({.move = move});
    rig.run(0.2s);
    return *client.own_body();
  }

  Scratch scratch;
  Rig rig;
  Client& client;
  Art art;
};

Rect bounds_of(const std::vector<Outline>& shape) { return sim::bounds(shape.at(0).points); }

TEST(Art, GivesTheImagesTheBackgroundAndTheLayers) {
  const Visit visit;
  ASSERT_EQ(visit.art.images().size(), 2U);
  EXPECT_EQ(visit.art.images()[1].bytes, sheet({tile_quarters}, 16, 32, 0));
  EXPECT_EQ(visit.art.background(), 0xFF204060);
  ASSERT_EQ(visit.art.layers().size(), 2U);
  EXPECT_FALSE(visit.art.layers()[0].overhead);
  EXPECT_TRUE(visit.art.layers()[1].overhead);
  EXPECT_EQ(visit.art.tile(1, {5, 4}).value().picture.value().area, (Rect{6, 4, 1, 1}));
  EXPECT_TRUE(contains(error_of([&] { visit.art.tile(2, {}); }), "there is no layer 2"));
}

TEST(Art, IsRefusedBeforeTheClientHasJoined) {
  const Scratch scratch;
  Rig rig(content::load_game(write_gallery(scratch)));
  EXPECT_TRUE(contains(error_of([&] { return Art(rig.add().client); }), "ready"));
}

TEST(Art, EachOfTheEightFlipsMirrorsThePictureAndTheShapeAlike) {
  const Visit visit;
  // The shape is a bar along the left half of the top edge.
  const std::array<Rect, 8> bars{{{0, 0, 0.5, 0.25},
                                  {0, 0, 0.25, 0.5},
                                  {0, 0.75, 0.5, 0.25},
                                  {0, 0.5, 0.25, 0.5},
                                  {0.5, 0, 0.5, 0.25},
                                  {0.75, 0, 0.25, 0.5},
                                  {0.5, 0.75, 0.5, 0.25},
                                  {0.75, 0.5, 0.25, 0.5}}};
  for (int bits = 0; bits < 8; ++bits) {
    SCOPED_TRACE(bits);
    const Picture picture = visit.art.tile(0, {1 + bits, 1}).value().picture.value();
    EXPECT_EQ(picture.flips,
              (Flips{.diagonal = (bits & 1) != 0, .x = (bits & 4) != 0, .y = (bits & 2) != 0}));
    EXPECT_EQ(picture.source, (Rect{2, 2, 16, 16}));
    EXPECT_EQ(picture.area, (Rect{float(1 + bits), 1, 1, 1}));
    EXPECT_EQ(bounds_of(visit.art.shape(0, {1 + bits, 1})),
              sim::moved(bars[std::size_t(bits)], {float(1 + bits), 1}));
  }
}

TEST(Art, AnOversizedTileGrowsUpAndToTheRightAndIsFoundFromThere) {
  const Visit visit;
  const Picture upright = visit.art.tile(0, {1, 4}).value().picture.value();
  EXPECT_EQ(upright.source, (Rect{0, 0, 16, 32}));
  EXPECT_EQ(upright.area, (Rect{1, 3, 1, 2}));
  EXPECT_EQ(visit.art.tile(0, {3, 4}).value().picture.value().area, (Rect{3, 4, 2, 1}));
  EXPECT_EQ(visit.art.cells_in(0, {1.4F, 3.1F, 0.1F, 0.1F}).last, (Cell{1, 4}));
  EXPECT_EQ(visit.art.cells_in(0, {4.8F, 4.1F, 0.1F, 0.1F}).first, (Cell{3, 4}));
  EXPECT_EQ(visit.art.cells_in(0, {-100, -100, 200, 200}).first, (Cell{0, 0}));
  EXPECT_EQ(visit.art.cells_in(0, {-100, -100, 200, 200}).last, (Cell{9, 5}));
}

TEST(Art, ATileWhoseImageIsMissingOrTooSmallHasAShapeAndNoPicture) {
  const Visit visit;
  EXPECT_EQ(visit.art.tile(0, {5, 4}).value().tile_class, "wall");
  EXPECT_FALSE(visit.art.tile(0, {5, 4}).value().picture);
  EXPECT_EQ(bounds_of(visit.art.shape(0, {5, 4})), (Rect{5, 4, 1, 1}));
  EXPECT_FALSE(visit.art.tile(0, {9, 5}).value().picture);
  EXPECT_FALSE(visit.art.tile(0, {0, 0}));
  EXPECT_FALSE(visit.art.tile(0, {-1, 70}));
}

TEST(Art, ADestroyedTileIsGone) {
  Visit visit;
  visit.rig.match().clear_tile({1, 1}, "wall");
  visit.rig.run(0.5s);
  EXPECT_FALSE(visit.art.tile(0, {1, 1}));
  EXPECT_TRUE(visit.art.shape(0, {1, 1}).empty());
}

TEST(Art, ATopDownBodyHasItsTeamsSpriteWhichTurnsWhileItsShapeDoesNot) {
  Visit visit;
  const BodyView& hero = visit.hero_after({0, -1});
  const Picture sprite = visit.art.sprite(hero).value();
  EXPECT_FALSE(visit.art.side_on(hero));
  EXPECT_EQ(sprite.source, (Rect{20, 2, 16, 16}));
  EXPECT_EQ(sprite.area, Rect::around(hero.position, {1, 1}));
  EXPECT_EQ(sprite.angle, -90);
  EXPECT_NEAR(bounds_of(visit.art.shape(hero)).width, 1, 0.1);
  EXPECT_EQ(number_in(visit.art.first_values(hero), "health"), 3);
}

TEST(Art, APlatformerIsMirroredAndNeverTurned) {
  Visit visit("platformer");
  const Picture left = visit.art.sprite(visit.hero_after({-1, 0})).value();
  EXPECT_TRUE(visit.art.side_on(*visit.client.own_body()));
  EXPECT_EQ(left.flips, Flips{.x = true});
  EXPECT_EQ(left.angle, 0);
  EXPECT_EQ(visit.art.sprite(visit.hero_after({1, 0})).value().flips, Flips{});
}

TEST(Art, ATileObjectKeepsItsSizeAndFlipAndAFreeBodysShapeTurns) {
  const Visit visit;
  const auto bodies = visit.client.bodies();
  const auto poster = std::ranges::find(bodies, "poster", &BodyView::kind);
  const auto turned = std::ranges::find(bodies, 90, &BodyView::angle);
  ASSERT_TRUE(poster != bodies.end() && turned != bodies.end());
  EXPECT_EQ(visit.art.sprite(*poster).value().area, (Rect{4, 5.5, 2, 0.5}));
  EXPECT_EQ(visit.art.sprite(*poster).value().flips, Flips{.x = true});
  EXPECT_NEAR(bounds_of(visit.art.shape(*turned)).width, 0.5, 0.05);
}

TEST(ImageHeader, GivesTheSizeInEveryFormatAndSurvivesACut) {
  const std::string bitmap = sheet({tile_quarters}, 300, 2, 0).substr(0, 54);
  for (const std::string_view header :
       {"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x2C\0\0\0\x02"sv, "GIF89a\x2C\x01\x02\0"sv,
        "\xFF\xD8\xFF\xC4\0\x04..\xFF\xFF\xC2\0\x11\x08\0\x02\x01\x2C"sv, std::string_view(bitmap),
        "RIFF....WEBPVP8 .......\x9D\x01\x2A\x2C\x01\x02\0"sv, "RIFF....WEBPVP8L..../\x2B\x41\0\0"sv,
        "RIFF....WEBPVP8X........\x2B\x01\0\x01\0\0"sv}) {
    SCOPED_TRACE(header.substr(0, 16));
    EXPECT_EQ(sdk::measure_image(header).width, 300);
    EXPECT_EQ(sdk::measure_image(header).height, 2);
    EXPECT_EQ(sdk::measure_image(header.substr(0, 7)).width, 0);
  }
}

}  // namespace
}  // namespace tilewire::test
