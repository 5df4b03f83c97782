// Where Tiled's tiles and objects end up, on small maps of 16-pixel tiles.
#include <fmt/core.h>

#include "net/world/world_codec.hpp"
#include "sim/def/tile_shape.hpp"
#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

constexpr sim::Gid across = sim::flipped_x;
constexpr sim::Gid down = sim::flipped_y;
constexpr sim::Gid diagonal = sim::flipped_diagonally;

/// Tile 1 is plain. Tile 2 has one shape, 8 wide and 4 high, in its top left corner.
std::string tileset(const std::string& attributes = "", const std::string& more = "") {
  return fmt::format(R"(<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" {}>{}
    <tile id="1"><objectgroup><object x="0" y="0" width="8" height="4"/></objectgroup></tile></tileset>)",
                     attributes, more);
}

/// A layer with one tile, at (2, 2).
std::string layer(sim::Gid gid, const std::string& attributes = "") {
  return fmt::format(
      R"(<layer name="solid" width="3" height="3" {}><data encoding="csv">0,0,0,0,0,0,0,0,{}</data></layer>)",
      attributes, gid);
}

std::string objects(const std::string& list) {
  return fmt::format(R"(<objectgroup name="things">{}</objectgroup>)", list);
}

class TiledGeometry : public testing::Test {
 protected:
  Match& load(const std::string& content, const std::string& game,
              const std::string& size = R"(width="3" height="3" tileheight="16")") {
    scratch.write("map.tmx",
                  fmt::format(R"(<map orientation="orthogonal" tilewidth="16" {}>{}</map>)", size, content));
    return fixture
        .emplace(content::load_game(scratch.write("game.toml", "map = 'map.tmx'\nedge = 'none'\n" + game)))
        .match();
  }

  /// The rectangle round all that a ray can hit, in pixels.
  static Rect solid_pixels(Match& match) {
    std::vector<Vec2> hits;
    for (int i = -256; i < 384; ++i) {
      const float at = (static_cast<float>(i) + 0.5F) / 64;
      for (const auto& [from, to] : {std::pair{Vec2{at, -9}, Vec2{at, 9}},
                                     {{at, 9}, {at, -9}},
                                     {{-9, at}, {9, at}},
                                     {{9, at}, {-9, at}}}) {
        if (const auto hit = match.cast_ray(from, to)) hits.push_back(hit->point * 16);
      }
    }
    const Rect all = sim::bounds(hits);
    return {std::round(all.x), std::round(all.y), std::round(all.width), std::round(all.height)};
  }

  Rect tiles(const std::string& content) {
    return solid_pixels(load(content, "tiles.wall = { layers = ['solid'] }"));
  }
  Rect bodies(const std::string& content) {
    return solid_pixels(
        load(content, "kinds.thing = { body = 'static', objects = { layers = ['things'] } }"));
  }
  bool solid_at(float x, float y) { return !fixture->match().overlapping(Vec2{x, y} / 16, 0.01F).empty(); }

  Scratch scratch;
  std::optional<MatchFixture> fixture;
};

TEST_F(TiledGeometry, GidsAreUnsignedAndAllFourFlagBitsAreClearedOnObjectsToo) {
  const sim::Gid flagged = 0xF0000001;
  Match& match =
      load(tileset() + layer(flagged) + objects(fmt::format(R"(<object gid="{}" x="0" y="16"/>)", flagged)),
           "tiles.wall = { gids = [1] }\nkinds.thing = { body = 'static', objects = { gids = [1] } }");
  EXPECT_TRUE(match.level().has({2, 2}, "wall"));
  EXPECT_EQ(match.bodies().at(0).bounds(), (Rect{0, 0, 1, 1}));
}

TEST_F(TiledGeometry, ATilesShapesFlipWithItDiagonalFirst) {
  const std::vector<std::pair<sim::Gid, Rect>> cases{{0, {32, 32, 8, 4}},
                                                     {across, {40, 32, 8, 4}},
                                                     {down, {32, 44, 8, 4}},
                                                     {across | down, {40, 44, 8, 4}},
                                                     {diagonal, {32, 32, 4, 8}},
                                                     {diagonal | across, {44, 32, 4, 8}},
                                                     {diagonal | down, {32, 40, 4, 8}},
                                                     {diagonal | across | down, {44, 40, 4, 8}}};
  for (const auto& [flips, expected] : cases) {
    EXPECT_EQ(tiles(tileset() + layer(2 | flips)), expected) << std::hex << flips;
    EXPECT_EQ(bodies(tileset() + objects(fmt::format(R"(<object gid="{}" x="32" y="48"/>)", 2 | flips))),
              expected)
        << std::hex << flips;
  }
}

TEST_F(TiledGeometry, TileObjectsAnchorBottomLeftOrAsAlignedAndOthersTopLeft) {
  const std::string tile = objects(R"(<object gid="1" x="32" y="32" width="16" height="16"/>)");
  EXPECT_EQ(bodies(tileset() + tile), (Rect{32, 16, 16, 16}));
  EXPECT_EQ(bodies(tileset(R"(objectalignment="center")") + tile), (Rect{24, 24, 16, 16}));
  EXPECT_EQ(bodies(tileset(R"(objectalignment="topright")") + tile), (Rect{16, 32, 16, 16}));
  EXPECT_EQ(bodies(tileset(R"(objectalignment="bottom")") + tile), (Rect{24, 16, 16, 16}));
  for (const std::string form : {"", "<ellipse/>", "<capsule/>"}) {
    EXPECT_EQ(bodies(objects(R"(<object x="8" y="16" width="40" height="20">)" + form + "</object>")),
              (Rect{8, 16, 40, 20}));
    EXPECT_EQ(solid_at(9, 17), form.empty());
    EXPECT_EQ(solid_at(16, 17), form != "<ellipse/>");
  }
}

TEST_F(TiledGeometry, RotationIsClockwiseAboutTheOriginAlsoInsideATile) {
  EXPECT_EQ(bodies(objects(R"(<object x="32" y="16" width="24" height="8" rotation="90"/>)")),
            (Rect{24, 16, 8, 24}));
  EXPECT_EQ(bodies(tileset() + objects(R"(<object gid="2" x="32" y="16" rotation="90"/>)")),
            (Rect{44, 16, 4, 8}));
  const std::string turned =
      R"(<tile id="0"><objectgroup><object x="8" y="2" width="10" height="4" rotation="90"/></objectgroup></tile>)";
  EXPECT_EQ(tiles(tileset("", turned) + layer(1)), (Rect{36, 34, 4, 10}));
}

/// Tile 1 is plain. Tile 2 has a shape that covers its top left quarter.
std::string large_tileset(int width, int height, const std::string& attributes,
                          const std::string& more = "") {
  return fmt::format(R"(<tileset firstgid="1" tilewidth="{}" tileheight="{}" {}>{}
    <tile id="1"><objectgroup><object width="{}" height="{}"/></objectgroup></tile></tileset>)",
                     width, height, attributes, more, width / 2, height / 2);
}

TEST_F(TiledGeometry, ATilesetThatRendersAtGridSizeFillsOneCellWithScaledShapesAndOffset) {
  const std::string grid = R"(tilerendersize="grid")";
  EXPECT_EQ(tiles(large_tileset(64, 64, grid) + layer(1)), (Rect{32, 32, 16, 16}));
  EXPECT_EQ(tiles(large_tileset(8, 32, grid) + layer(2 | across | down)), (Rect{40, 40, 8, 8}));
  EXPECT_EQ(tiles(large_tileset(64, 32, grid, R"(<tileoffset x="8" y="-8"/>)") + layer(1)),
            (Rect{34, 28, 16, 16}));
  EXPECT_EQ(fixture->state.game().def().map.tilesets.at(0).pixels, (Vec2{64, 32}));
  // A tile object has a size of its own.
  EXPECT_EQ(bodies(large_tileset(32, 32, grid) + objects(R"(<object gid="1" x="0" y="32"/>)")),
            (Rect{0, 0, 32, 32}));
}

TEST_F(TiledGeometry, ATileThatKeepsItsAspectIsCentredInItsCellHoweverItIsFlipped) {
  const std::string fit = R"(tilerendersize="grid" fillmode="preserve-aspect-fit")";
  const std::vector<std::pair<sim::Gid, Rect>> cases{{1, {32, 36, 16, 8}},
                                                     {2, {32, 36, 8, 4}},
                                                     {2 | across | down, {40, 40, 8, 4}},
                                                     {1 | diagonal, {36, 32, 8, 16}},
                                                     {2 | diagonal | across, {40, 32, 4, 8}}};
  for (const auto& [gid, expected] : cases)
    EXPECT_EQ(tiles(large_tileset(64, 32, fit) + layer(gid)), expected) << std::hex << gid;
  const sim::WorldDef received = net::unpack_world(fixture->state.game().packed, 1 << 20);
  EXPECT_EQ(sim::tile_area(received.map, 1 | diagonal), (Rect{0.25, 0, 0.5, 1}));

  const std::string collection = R"(<tileset firstgid="1" tilewidth="64" tileheight="64" )" + fit + R"(>
    <tile id="0"><image source="a.png" width="64" height="16"/></tile><tile id="3"><image source="b.png" width="4" height="8"/></tile>
    <tile id="4"><image source="c.png" width="64" height="64"/></tile></tileset>)";
  EXPECT_EQ(tiles(collection + layer(1)), (Rect{32, 38, 16, 4}));
  EXPECT_EQ(tiles(collection + layer(4)), (Rect{36, 32, 8, 16}));
  EXPECT_EQ(tiles(collection + layer(4 | diagonal)), (Rect{32, 36, 16, 8}));
  EXPECT_EQ(tiles(collection + layer(5)), (Rect{32, 32, 16, 16}));
}

TEST_F(TiledGeometry, ATileObjectThatKeepsItsAspectIsCentredInItsObject) {
  const std::string fit = R"(fillmode="preserve-aspect-fit")";
  const auto rock = [](sim::Gid gid, const std::string& more = "") {
    return objects(fmt::format(R"(<object gid="{}" x="16" y="64" width="16" height="64" {}/>)", gid, more));
  };
  EXPECT_EQ(bodies(tileset(fit) + rock(1)), (Rect{16, 24, 16, 16}));
  EXPECT_EQ(fixture->state.game().def().kinds.back().sprite_size, (Vec2{1, 1}));
  EXPECT_EQ(bodies(tileset(fit) + rock(2 | down)), (Rect{16, 36, 8, 4}));
  EXPECT_EQ(bodies(tileset(fit) + rock(1, R"(rotation="90")")), (Rect{40, 64, 16, 16}));
  EXPECT_EQ(bodies(tileset(fit, R"(<tileoffset x="2" y="3"/>)") + rock(1)), (Rect{18, 27, 16, 16}));
}

TEST_F(TiledGeometry, ACollisionShapeOfATileMayBeATemplateBesideItsTileset) {
  scratch.write("sets/half.tx", R"(<template><object width="16" height="8"/></template>)");
  scratch.write("sets/wedge.tj",
                R"({"type":"template","object":{"polygon":[{"x":0,"y":0},{"x":8,"y":0},{"x":0,"y":4}]}})");
  scratch.write("sets/set.tsx", R"(<tileset tilewidth="16" tileheight="16">
    <tile id="0"><objectgroup><object template="half.tx" x="0" y="8"/></objectgroup></tile>
    <tile id="1"><objectgroup><object template="half.tx" x="0" y="8" width="4"/></objectgroup></tile>
    <tile id="2"><objectgroup><object template="gone.tx"/></objectgroup></tile></tileset>)");
  scratch.write("sets/set.tsj", R"({"tilewidth":16,"tileheight":16,
    "tiles":[{"id":0,"objectgroup":{"objects":[{"template":"wedge.tj","x":2,"y":2}]}}]})");
  const std::string xml = R"(<tileset firstgid="1" source="sets/set.tsx"/>)";
  EXPECT_EQ(tiles(xml + layer(1)), (Rect{32, 40, 16, 8}));
  EXPECT_EQ(tiles(xml + layer(2 | down)), (Rect{32, 32, 4, 8}));
  EXPECT_TRUE(contains(fixture->state.game().warnings.at(0), "gone.tx: there is no such file"));
  EXPECT_EQ(bodies(xml + objects(R"(<object gid="1" x="0" y="16"/>)")), (Rect{0, 8, 16, 8}));
  EXPECT_EQ(tiles(R"(<tileset firstgid="1" source="sets/set.tsj"/>)" + layer(1)), (Rect{34, 34, 8, 4}));
}

TEST_F(TiledGeometry, AResizedTileObjectScalesItsShapes) {
  EXPECT_EQ(bodies(tileset() + objects(R"(<object gid="2" x="0" y="48" width="64" height="32"/>)")),
            (Rect{0, 16, 32, 8}));
}

TEST_F(TiledGeometry, OffsetsAddUpAndAnOversizedTileGrowsUpAndToTheRight) {
  const std::string group = R"(<group offsetx="1" offsety="2"><group offsetx="10" offsety="-20">)";
  EXPECT_EQ(tiles(tileset("", R"(<tileoffset x="-3" y="5"/>)") + group +
                  layer(1, R"(offsetx="4" offsety="4")") + "</group></group>"),
            (Rect{44, 23, 16, 16}));
  EXPECT_EQ(bodies(group + objects(R"(<object x="0" y="30" width="8" height="8"/>)") + "</group></group>"),
            (Rect{11, 12, 8, 8}));
  EXPECT_EQ(tiles(R"(<tileset firstgid="1" tilewidth="32" tileheight="48"/>)" + layer(1)),
            (Rect{32, 0, 32, 48}));
  EXPECT_EQ(
      tiles(
          R"(<tileset firstgid="1" tilewidth="99" tileheight="99"><tile id="7"><image source="a.png" width="24" height="40"/></tile></tileset>)" +
          layer(8)),
      (Rect{32, 8, 24, 40}));

  const Body ball = load(R"(<tileset firstgid="1" tilewidth="32" tileheight="48"/>)" + layer(1),
                         "tiles.wall = { gids = [1] }\nkinds.ball = { circle = 0.25 }")
                        .spawn({.kind = "ball", .at = {8, 0.5}, .velocity = {-9, 0}});
  fixture->run(60);
  EXPECT_NEAR(ball.position().x, 4.25, 0.02);
}

TEST_F(TiledGeometry, TilesNeedNotBeSquare) {
  Match& match = load(R"(<tileset firstgid="1" tilewidth="16" tileheight="24"/>)" + layer(1),
                      "tiles.wall = { gids = [1] }", R"(width="3" height="3" tileheight="24")");
  EXPECT_EQ(solid_pixels(match), (Rect{32, 48, 16, 24}));
  EXPECT_EQ(match.level().cell_at({2.5, 3.1F}), (Cell{2, 2}));
}

TEST_F(TiledGeometry, AGidBelongsToTheLargestFirstgidAtOrBelowIt) {
  const std::string sets =
      R"(<tileset firstgid="9" tilewidth="4" tileheight="4"/><tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="999"/>
    <tileset firstgid="9" tilewidth="12" tileheight="12" tilecount="0"/>)";
  EXPECT_EQ(tiles(sets + layer(8)).width, 8);
  EXPECT_EQ(tiles(sets + layer(30)).width, 12);
}

TEST_F(TiledGeometry, ATemplatesGidCountsInItsOwnTilesetAndAnInstanceOverridesItFieldByField) {
  scratch.write("parts/set.tsx", tileset());
  scratch.write(
      "parts/a.tx",
      R"(<template><tileset firstgid="1" source="set.tsx"/><object name="a" gid="2" width="32" height="32">
    <properties><property name="hp" value="3"/><property name="colour" value="red"/></properties></object></template>)");
  const std::string instance = objects(
      R"(<object template="parts/a.tx" x="0" y="32" width="64"><properties><property name="hp" type="int" value="5"/></properties></object>)");
  const std::string other = R"(<tileset firstgid="1" tilewidth="16" tileheight="16"/>)";
  for (const std::string& sets : {other, other + R"(<tileset firstgid="50" source="parts/set.tsx"/>)"}) {
    EXPECT_EQ(bodies(sets + instance), (Rect{0, 0, 32, 8}));
    const MapObject& object = *fixture->match().bodies().at(0).object();
    EXPECT_EQ(object.name, "a");
    EXPECT_EQ(object.properties, (Values{{"hp", 5.0}, {"colour", "red"}}));
  }
}

TEST_F(TiledGeometry, AnInfiniteMapHasNegativeChunksAndIsAsLargeAsItsUsedCells) {
  Match& match = load(tileset() + R"(<layer name="solid" width="1" height="1"><data encoding="csv">
      <chunk x="-4" y="-2" width="2" height="2">0,1,0,0</chunk><chunk x="2" y="2" width="2" height="2">1,0,0,0</chunk></data></layer>)",
                      "tiles.wall = { gids = [1] }", R"(infinite="1" width="1" height="1" tileheight="16")");
  EXPECT_EQ(match.level().bounds(), (Rect{-3, -2, 6, 5}));
  EXPECT_EQ(solid_pixels(match), (Rect{-48, -32, 96, 80}));
}

TEST_F(TiledGeometry, TypeAndClassMeanTheSameAndATileObjectInheritsItsTilesWithItsProperties) {
  for (const std::string word : {"type", "class"}) {
    const std::string tile = fmt::format(
        R"(<tile id="0" {}="thing"><properties><property name="tag" type="int" value="7"/></properties></tile>)",
        word);
    Match& match =
        load(tileset("", tile) +
                 objects(fmt::format(
                     R"(<object gid="1" x="0" y="16"/><object {0}="thing" x="32" y="0" width="8" height="8"/>
        <object gid="1" {0}="other" x="0" y="48"/>)",
                     word)),
             "kinds.thing = { body = 'static' }");
    EXPECT_EQ(solid_pixels(match), (Rect{0, 0, 40, 16}));
    EXPECT_EQ(match.tagged(7).value().position(), (Vec2{0.5, 0.5}));
  }
}

TEST_F(TiledGeometry, APolygonMayBeConcaveWithMoreThanEightPointsAndAPolylineIsSolidFromBothSides) {
  EXPECT_EQ(
      bodies(objects(
          R"(<object x="8" y="8"><polygon points="0,0 8,0 8,24 16,24 16,0 24,0 24,24 32,24 32,0 40,0 40,32 0,32"/></object>)")),
      (Rect{8, 8, 40, 32}));
  for (int column = 0; column < 5; ++column) {
    EXPECT_EQ(solid_at(12 + 8 * static_cast<float>(column), 16), column % 2 == 0);
    EXPECT_TRUE(solid_at(12 + 8 * static_cast<float>(column), 36));
  }
  Match& match =
      load(objects(R"(<object type="rail" x="16" y="0"><polyline points="0,0 0,48 16,48"/></object>)"),
           "kinds.rail = { body = 'static' }\nkinds.ball = { circle = 0.25 }");
  const Body left = match.spawn({.kind = "ball", .at = {-2, 1}, .velocity = {50, 0}});
  const Body right = match.spawn({.kind = "ball", .at = {4, 2}, .velocity = {-50, 0}});
  fixture->run(20);
  EXPECT_NEAR(left.position().x, 0.75, 0.02);
  EXPECT_NEAR(right.position().x, 1.25, 0.02);
}

TEST_F(TiledGeometry, MergingKeepsTheShapesOfTilesThatHaveTheirOwnAndASlopeOfThemHasNoSeam) {
  Rows rows(22, std::string(22, '.'));
  for (std::size_t y = 1; y < 22; ++y) rows[y].replace(0, y, std::string(y - 1, '#') + "\\");
  for (const char* shape : {"circle = 0.4", "box = [0.8, 0.8], fixed_rotation = true"}) {
    MatchFixture slope(
        fmt::format("gravity = [0, 10]\ntiles.wall = {{}}\nkinds.puck = {{ {}, friction = 0 }}", shape),
        rows);
    const Body puck = slope.match().spawn({.kind = "puck", .at = {1, 1}});
    slope.run(40);
    Vec2 last = puck.velocity();
    slope.run(115, [&] {
      ASSERT_TRUE(near(puck.velocity() - std::exchange(last, puck.velocity()), Vec2{5, 5} / 60, 0.005))
          << puck.position();
    });
    EXPECT_GT(puck.position().x, 16.5);
  }
}

TEST_F(TiledGeometry, ObjectsBecomeSpawnsAreasAndPathsAndTheirPropertiesOverrideTheKind) {
  Match& match = load(objects(R"(
      <object id="1" name="start" x="8" y="8"><point/><properties><property name="team" value="blue"/></properties></object>
      <object id="2" name="route" x="0" y="0"><polyline points="0,0 32,0"/></object>
      <object id="3" type="lift" x="0" y="32" width="16" height="8"><properties><property name="path" type="object" value="2"/>
        <property name="collides" value="hero, lift"/><property name="fuel" type="int" value="9"/><property name="note" value="mine"/></properties></object>
      <object id="4" type="base" name="north" x="16" y="0" width="32" height="16"/>)"),
                      R"(teams = ["red", "blue"]
      player = "hero"
      spawns = [{ objects = { names = ["start"] } }]
      kinds.hero = { circle = 0.25 }
      kinds.lift = { body = "kinematic", path = { speed = 1 }, values = { fuel = 1 } })");
  fixture->state.join({.team = Team{2}});
  fixture->run(60);
  EXPECT_EQ(match.bodies("hero").at(0).position(), (Vec2{0.5, 0.5}));
  const Body lift = match.bodies("lift").at(0);
  EXPECT_EQ(lift.position(), (Vec2{1.5, 2.25}));
  EXPECT_EQ(lift.number("fuel"), 9);
  EXPECT_EQ(text_in(lift.object()->properties, "note"), "mine");
  EXPECT_EQ(match.objects("base").at(0).bounds, (Rect{1, 0, 2, 1}));
}

TEST_F(TiledGeometry, APropertyOfAGroupOrALayerCountsForItsTilesUnlessATileSaysOtherwise) {
  const auto property = [](const char* value) {
    return fmt::format(R"(<properties><property name="solid" type="bool" value="{}"/></properties>)", value);
  };
  for (const auto& [gid, solid] : {std::pair{1U, false}, {2U, true}}) {
    Match& match = load(tileset("", R"(<tile id="0">)" + property("false") + "</tile>") + "<group>" +
                            property("true") + layer(gid) + "</group>",
                        "tiles.wall = { property = 'solid' }");
    EXPECT_EQ(match.level().has({2, 2}, "wall"), solid);
  }
}

}  // namespace
}  // namespace tilewire::test
