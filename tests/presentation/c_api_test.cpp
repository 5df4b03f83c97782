// The look and the sounds through the C API.
#include "presentation/stage.hpp"
#include "tilewire/tilewire.h"

namespace tilewire::test {
namespace {

TEST(CApiLook, ARecordingGivesItsSceneryFramesSoundsAndAnnouncements) {
  const Stage stage("<imagelayer repeatx='1'><image source='sky.bmp'/></imagelayer>" +
                        Stage::layer("tintcolor='#102030'", {"63", "4"}),
                    "renderorder='left-up'");
  Rig rig(stage.game("title = 'Crypt'\nsounds = { horn = 'horn.wav' }\nkinds.ball = { circle = 1, z = 3 }"),
          {.records = true});
  rig.join();
  rig.run(0.5s);
  rig.match().announce("Go");
  rig.match().play_sound("horn", {2, 3});
  rig.run(1s);
  const std::string bytes = finish_recording(rig);

  const std::unique_ptr<tw_client, void (*)(tw_client*)> owner(tw_create(), tw_destroy);
  tw_client* client = owner.get();
  tw_replay_options options;
  tw_default_replay_options(&options, sizeof options);
  options.bytes = bytes.data();
  options.byte_count = bytes.size();
  tw_array array{};
  EXPECT_EQ(tw_art_scenery(client, &array), TW_ERROR_STATE);
  ASSERT_EQ(tw_open_replay(client, &options), TW_OK);

  const tw_art* art = nullptr;
  ASSERT_EQ(tw_get_art(client, &art), TW_OK);
  EXPECT_STREQ(art->title.data, "Crypt");
  EXPECT_EQ(TW_AT(tw_layer, art->layers, 0)->tint, 0xFF102030);
  EXPECT_EQ(TW_AT(tw_image, art->images, 0)->transparent_colour, 0xFF00FF);
  EXPECT_EQ(TW_AT(tw_image, art->images, 1)->transparent_colour, -1);
  EXPECT_EQ(TW_AT(tw_sound, art->sounds, 0)->bytes.data, wave("horn"));
  const tw_look* look = nullptr;
  ASSERT_EQ(tw_art_look(client, 0, &look), TW_OK);
  EXPECT_EQ(look->z, 3);
  ASSERT_EQ(tw_art_scenery(client, &array), TW_OK);
  ASSERT_EQ(array.count, 1U);
  EXPECT_TRUE(TW_AT(tw_scenery, array, 0)->repeat_x);
  EXPECT_EQ(TW_AT(tw_scenery, array, 0)->picture->area.width, 3);

  const tw_cell_range cells{{0, 0}, {1, 1}};
  ASSERT_EQ(tw_art_tiles(client, 0, &cells, &array), TW_OK);
  ASSERT_EQ(array.count, 3U);
  EXPECT_EQ(TW_AT(tw_tile, array, 0)->cell.y, 1);
  EXPECT_EQ(TW_AT(tw_tile, array, 1)->cell.x, 1);
  const tw_picture animated = *TW_AT(tw_tile, array, 2)->picture;
  const tw_frame* frame = nullptr;
  ASSERT_EQ(tw_art_frame(client, animated.animation, &frame), TW_OK);
  EXPECT_EQ(frame->source.x, animated.source.x);
  EXPECT_EQ(tw_art_frame(client, 0, &frame), TW_ERROR_ARGUMENT);

  // A loop over the tiles may make other queries.
  const tw_tile first = *TW_AT(tw_tile, array, 0);
  tw_array other{};
  ASSERT_EQ(tw_art_scenery(client, &other), TW_OK);
  ASSERT_EQ(tw_art_tile_shape(client, 0, 0, 0, &other), TW_OK);
  EXPECT_EQ(std::tuple(TW_AT(tw_tile, array, 0)->cell.y, TW_AT(tw_tile, array, 0)->picture),
            std::tuple(1, first.picture));
  EXPECT_EQ(first.picture->source.x, 48);
  EXPECT_EQ(look->z, 3);

  const tw_view* view = nullptr;
  ASSERT_EQ(tw_replay_update(client, 5), TW_OK);
  ASSERT_EQ(tw_get_view(client, &view), TW_OK);
  std::map<tw_event_type, tw_event> last;
  for (std::uint32_t i = 0; i < view->events.count; ++i)
    last[TW_AT(tw_event, view->events, i)->type] = *TW_AT(tw_event, view->events, i);
  EXPECT_STREQ(last.at(TW_EVENT_ANNOUNCEMENT).as.announcement->text.data, "Go");
  EXPECT_EQ(last.at(TW_EVENT_SOUND).as.sound->position->y, 3);
}

}  // namespace
}  // namespace tilewire::test
