// The map as Tiled shows it: tints, parallax, scenery and animations.
#include "presentation/stage.hpp"
#include "tilewire/replay.hpp"

namespace tilewire::test {
namespace {

TEST(MapLook, ALayerIncludesWhatItsGroupsAdd) {
  const Stage stage(
      Stage::layer("name='plain'") + "<group tintcolor='#80ff00' parallaxx='0.5' opacity='0.5' offsetx='8'>" +
          Stage::layer("tintcolor='#80808080' parallaxx='0.5' parallaxy='2' opacity='0.5'") + "</group>",
      "parallaxoriginx='32' parallaxoriginy='8' renderorder='left-up'");
  const Onlooker seen(stage.game());
  EXPECT_EQ(seen.art.layers()[0].tint, 0xFFFFFFFF);
  EXPECT_EQ(seen.art.layers()[0].parallax, (Vec2{1, 1}));
  const Layer& inner = seen.art.layers()[1];
  EXPECT_EQ(inner.tint, 0x80408000);
  EXPECT_EQ(inner.parallax, (Vec2{0.25, 2}));
  EXPECT_EQ(inner.opacity, 0.25);
  EXPECT_EQ(inner.offset, (Vec2{0.5, 0}));
  EXPECT_EQ(seen.art.parallax_origin(), (Vec2{2, 0.5}));
  EXPECT_EQ(seen.art.tile_pixels(), (Vec2{16, 16}));
  EXPECT_EQ(seen.art.render_order(), RenderOrder::left_up);
  EXPECT_EQ(seen.art.images()[0].transparent_colour, 0xFF00FFU);
}

TEST(MapLook, AnImageLayerHasTheTrueSizeOfItsImageAndItsPlaceAmongTheLayers) {
  const Stage stage(
      "<imagelayer offsetx='8' offsety='16' repeatx='1' parallaxx='0' tintcolor='#102030'>"
      "<image source='sky.bmp' width='9' height='9'/></imagelayer>" +
      Stage::layer("name='ground'") +
      "<imagelayer visible='0'><image source='sheet.bmp'/></imagelayer><imagelayer/>"
      "<imagelayer><image source='lost.png'/></imagelayer>"
      "<group name='top' opacity='0.5'><imagelayer x='16'><image source='sky.bmp'/></imagelayer></group>");
  const GamePtr game = stage.game("overhead_layers = ['top']");
  const Onlooker seen(game);
  const std::vector<Scenery> scenery = seen.art.scenery();
  ASSERT_EQ(scenery.size(), 2U);
  EXPECT_EQ(scenery[0].picture.source, (Rect{0, 0, 48, 32}));
  EXPECT_EQ(scenery[0].picture.area, (Rect{0.5, 1, 3, 2}));
  EXPECT_EQ(
      std::tuple(scenery[0].repeat_x, scenery[0].repeat_y, scenery[0].before_layer, scenery[0].overhead),
      std::tuple(true, false, 0U, false));
  EXPECT_EQ(scenery[0].parallax, (Vec2{0, 1}));
  EXPECT_EQ(scenery[0].tint, 0xFF102030);
  EXPECT_EQ(scenery[1].picture.area, (Rect{1, 0, 3, 2}));
  EXPECT_EQ(std::tuple(scenery[1].opacity, scenery[1].before_layer, scenery[1].overhead),
            std::tuple(0.5F, 1U, true));
  EXPECT_EQ(seen.art.images().size(), 2U);
  EXPECT_FALSE(seen.art.images()[1].transparent_colour);
  EXPECT_EQ(game->images_left_out.size(), 1U);
}

TEST(MapLook, OnlyVisibleTileObjectsWithNoClassAndNoBodyAreDecorations) {
  const Stage stage(R"(<objectgroup>
    <object gid="3" x="0" y="64"/> <object gid="4" x="0" y="32"/>
    <object gid="5" visible="0"/> <object gid="5" type="marker"/> <object gid="5" name="rock" x="64" y="64"/>
    <object width="16" height="16"/></objectgroup>
    <objectgroup draworder="index"><object gid="7" y="64" opacity="0.5"/><object gid="8" y="32"/></objectgroup>
    <objectgroup visible="0"><object gid="5"/></objectgroup>)");
  const Onlooker seen(stage.game("[kinds.rock]\nbody = 'static'\nobjects = { names = ['rock'] }"));
  std::vector<Rect> sources;
  for (const Scenery& each : seen.art.scenery()) sources.push_back(each.picture.source);
  EXPECT_EQ(sources, (std::vector{sheet_tile(3), sheet_tile(2), sheet_tile(6), sheet_tile(7)}));
  EXPECT_EQ(seen.art.scenery().at(2).opacity, 0.5);
}

TEST(MapLook, ADecorationIsAlignedOffsetFlippedAndTurnedAroundItsOrigin) {
  const Stage stage(R"(<tileset firstgid="11" name="b" tilewidth="16" tileheight="16" objectalignment="top">
    <tileoffset x="4" y="0"/><image source="sheet.bmp"/></tileset>
    <objectgroup draworder="index" offsety="16">
    <object gid="2147483651" x="32" y="32" width="32" height="16" rotation="90"/>
    <object gid="11" x="64" y="0" width="32" height="32"/></objectgroup>)");
  const std::vector<Scenery> scenery = Onlooker(stage.game()).art.scenery();
  ASSERT_EQ(scenery.size(), 2U);
  EXPECT_TRUE(near(scenery[0].picture.area.centre(), {2.5, 4}, 1e-4));
  EXPECT_EQ(scenery[0].picture.area.width, 2);
  EXPECT_EQ(scenery[0].picture.angle, 90);
  EXPECT_EQ(scenery[0].picture.flips, Flips{.x = true});
  EXPECT_EQ(scenery[1].picture.area, (Rect{3.5, 1, 2, 2}));
}

TEST(MapLook, TilesSceneryAndSpritesAnimateByTheClockOfARecording) {
  const Stage stage(Stage::layer("", {"63"}) + "<objectgroup><object gid='6' y='16'/></objectgroup>");
  Rig rig(stage.game("bodies = [{ kind = 'fire', at = [4, 4] }]\n[kinds.fire]\ncircle = 1\nsprite = 6"),
          {.records = true});
  rig.join();
  rig.run(2s);
  Replay replay = Replay::from_bytes(finish_recording(rig));
  const Art art(replay);
  EXPECT_EQ(art.tile(0, {1, 0}).value().picture.value().animation, 0U);
  int short_frames = 0;
  for (int step = 0; step < 80; ++step) {
    replay.update(10ms);
    const Picture tile = art.tile(0, {0, 0}).value().picture.value();
    replay.update(0ms);
    EXPECT_EQ(art.frame(tile.animation).source, tile.source);
    EXPECT_EQ(art.scenery().at(0).picture.source, tile.source);
    EXPECT_EQ(art.sprite(replay.bodies().front()).value().source, tile.source);
    EXPECT_TRUE(tile.source == sheet_tile(6) || tile.source == sheet_tile(7));
    short_frames += tile.source == sheet_tile(6) ? 1 : 0;
  }
  EXPECT_NEAR(short_frames, 20, 2);
  for (const std::uint32_t other : {0U, 3U, 999U, 6U | sim::flipped_x})
    EXPECT_TRUE(contains(error_of([&] { art.frame(other); }), "there is no animation"));
}

TEST(MapLook, AnAnimationStopsAtAFrameWithNoDurationAndSkipsOneWithNoPicture) {
  const Stage stage(
      R"(<tileset firstgid="11" name="b" tilewidth="16" tileheight="16"><image source="sheet.bmp"/>
    <tile id="0"><animation><frame tileid="1" duration="50"/><frame tileid="2" duration="0"/>
      <frame tileid="3" duration="9000"/></animation></tile>
    <tile id="4"><animation><frame tileid="99" duration="50"/></animation></tile></tileset>)");
  const Onlooker seen(stage.game());
  EXPECT_EQ(seen.art.frame(11).source, sheet_tile(2));
  EXPECT_EQ(seen.art.frame(15).source, sheet_tile(4));
}

TEST(MapLook, AJsonMapHasTheSameFeatures) {
  const Stage stage;
  stage.scratch.write("stage.tmx", R"({"type": "map", "orientation": "orthogonal", "width": 1, "height": 1,
    "tilewidth": 32, "tileheight": 16, "renderorder": "right-up",
    "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "sheet.bmp", "transparentcolor": "#000000",
                  "tiles": [{"id": 0, "animation": [{"tileid": 2, "duration": 100}]}]}],
    "layers": [{"type": "imagelayer", "image": "sky.bmp", "repeaty": true}, {"type": "imagelayer", "image": ""},
               {"type": "tilelayer", "data": [1], "tintcolor": "#ff0000", "parallaxy": 0.5},
               {"type": "objectgroup", "objects": [{"gid": 2, "visible": false}, {"gid": 4, "visible": true}]}]})");
  const Onlooker seen(stage.game());
  EXPECT_EQ(seen.art.tile_pixels(), (Vec2{32, 16}));
  EXPECT_EQ(seen.art.render_order(), RenderOrder::right_up);
  EXPECT_EQ(seen.art.images()[0].transparent_colour, 0U);
  EXPECT_EQ(seen.art.tile(0, {0, 0}).value().picture.value().source, sheet_tile(2));
  EXPECT_EQ(seen.art.layers()[0].tint, 0xFFFF0000);
  EXPECT_EQ(seen.art.layers()[0].parallax, (Vec2{1, 0.5}));
  ASSERT_EQ(seen.art.scenery().size(), 2U);
  EXPECT_TRUE(seen.art.scenery()[0].repeat_y);
  EXPECT_EQ(seen.art.scenery()[0].picture.area, (Rect{0, 0, 1.5, 1}));
  EXPECT_EQ(seen.art.scenery()[1].picture.source, sheet_tile(3));
}

TEST(MapLook, AFaultInWhatIsOnlyDrawnIsAWarningWithItsLine) {
  const Stage stage(
      "\n" + Stage::layer("tintcolor='red' parallaxx='far'") +
      "<imagelayer offsetx='left'><image source='sky.bmp'/></imagelayer>"
      "<tileset firstgid='11'><tile><animation><frame duration='-1'/></animation></tile></tileset>");
  const GamePtr game = stage.game();
  ASSERT_EQ(game->warnings.size(), 4U);
  for (const std::string& warning : game->warnings) EXPECT_TRUE(contains(warning, "stage.tmx:7: "));
  EXPECT_EQ(game->def().map.layers[0].tint, sim::no_tint);
  EXPECT_TRUE(game->def().map.scenery.empty());
}

TEST(MapLook, ARecordingOfAnEarlierReleaseHasTheDefaults) {
  const Replay replay = Replay::open(source_file("tests/fixtures/format-1.twrec"));
  const Art art(replay);
  EXPECT_EQ(art.layers().front().tint, 0xFFFFFFFF);
  EXPECT_EQ(art.layers().front().parallax, (Vec2{1, 1}));
  EXPECT_GE(art.tile_pixels().x, 1);
  EXPECT_TRUE(art.scenery().empty() && art.sounds().empty() && art.title().empty());
}

}  // namespace
}  // namespace tilewire::test
