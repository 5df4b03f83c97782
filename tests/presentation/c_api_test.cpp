// The look, the sounds, and what is drawn of the mechanics, through the C API.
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
  EXPECT_FALSE(art->has_ladders);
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
  const tw_animation_frame* frame = nullptr;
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

/// A recording of the workshop, one second in.
class CApiWorkshop : public testing::Test {
 protected:
  void SetUp() override {
    Rig rig(content::load_game(source_file("tests/fixtures/workshop/game.toml")), {.records = true});
    rig.join();
    rig.run(2s);
    const std::string bytes = finish_recording(rig);
    tw_replay_options options;
    tw_default_replay_options(&options, sizeof options);
    options.bytes = bytes.data();
    options.byte_count = bytes.size();
    ASSERT_EQ(tw_open_replay(client, &options), TW_OK);
    ASSERT_EQ(tw_replay_update(client, 1), TW_OK);
    ASSERT_EQ(tw_get_view(client, &view), TW_OK);
  }
  void TearDown() override { tw_destroy(client); }

  const tw_body& body(std::string_view kind) const {
    for (std::uint32_t i = 0; i < view->bodies.count; ++i) {
      if (TW_AT(tw_body, view->bodies, i)->kind.data == kind) return *TW_AT(tw_body, view->bodies, i);
    }
    throw Error("no body of this kind is drawn");
  }
  static Vec2 point(tw_vec2 given) { return {given.x, given.y}; }

  tw_client* client = tw_create();
  const tw_view* view = nullptr;
};

TEST_F(CApiWorkshop, GivesJointsAndLines) {
  tw_array array{};
  ASSERT_EQ(tw_get_joints(client, &array), TW_OK);
  std::map<tw_joint_type, tw_joint> joints;
  for (std::uint32_t i = 0; i < array.count; ++i)
    joints[TW_AT(tw_joint, array, i)->type] = *TW_AT(tw_joint, array, i);
  ASSERT_EQ(joints.size(), 5U);
  const tw_joint& rope = joints[TW_JOINT_ROPE];
  EXPECT_EQ(std::tuple(rope.body, rope.to), std::tuple(body("ball").id, 0U));
  EXPECT_TRUE(near(point(rope.at), point(body("ball").position), 1e-3));
  EXPECT_EQ(point(rope.anchor), (Vec2{8, 1}));
  EXPECT_EQ(joints[TW_JOINT_WELD].to, body("ball").id);
  EXPECT_NE(joints[TW_JOINT_WELD].id, rope.id);
  EXPECT_TRUE(near(point(joints[TW_JOINT_HINGE].at), {14, 2}, 0.01));

  ASSERT_NE(body("lamp").line, nullptr);
  EXPECT_EQ(point(*body("lamp").line), (Vec2{5, 1}));
  EXPECT_EQ(body("ball").line, nullptr);
}

TEST_F(CApiWorkshop, GivesPartsAndNamesTheOneThatIsTouched) {
  tw_array parts{};
  ASSERT_EQ(tw_art_body_parts(client, body("boss").key, &parts), TW_OK);
  tw_array other{};
  ASSERT_EQ(tw_art_body_shape(client, body("boss").key, &other), TW_OK);
  ASSERT_EQ(parts.count, 2U);
  const tw_part& weakspot = *TW_AT(tw_part, parts, 0);
  EXPECT_STREQ(weakspot.name.data, "weakspot");
  EXPECT_TRUE(weakspot.sensor);
  EXPECT_FALSE(TW_AT(tw_part, parts, 1)->sensor);
  EXPECT_TRUE(
      near(point(*TW_AT(tw_vec2, TW_AT(tw_outline, weakspot.shape, 0)->points, 0)), {14, 6.7F}, 1e-3));

  ASSERT_EQ(tw_get_contacts(client, &other), TW_OK);
  ASSERT_EQ(other.count, 1U);
  EXPECT_STREQ(TW_AT(tw_contact, other, 0)->a->part.data, "weakspot");
  EXPECT_STREQ(TW_AT(tw_contact, other, 0)->b->part.data, "");

  ASSERT_EQ(tw_art_body_parts(client, body("ball").key, &parts), TW_OK);
  EXPECT_EQ(parts.count, 0U);
  EXPECT_EQ(tw_art_body_parts(client, 9999, &parts), TW_ERROR_ARGUMENT);
}

TEST_F(CApiWorkshop, GivesSurfacesSwingsAndWhetherThereAreLadders) {
  const tw_surface* surface = nullptr;
  ASSERT_EQ(tw_art_tile_surface(client, "ice", &surface), TW_OK);
  EXPECT_EQ(std::tuple(surface->speed, surface->grip, surface->climb), std::tuple(1.0F, 0.125F, false));
  ASSERT_EQ(tw_art_tile_surface(client, "ladder", &surface), TW_OK);
  EXPECT_TRUE(surface->climb);
  EXPECT_EQ(tw_art_tile_surface(client, "lava", &surface), TW_ERROR_ARGUMENT);
  EXPECT_EQ(tw_art_tile_surface(client, nullptr, &surface), TW_ERROR_ARGUMENT);

  const tw_look* look = nullptr;
  ASSERT_EQ(tw_art_look(client, body("walkway").look, &look), TW_OK);
  EXPECT_EQ(point(look->surface->push), (Vec2{2, 0}));
  const tw_art* art = nullptr;
  ASSERT_EQ(tw_get_art(client, &art), TW_OK);
  EXPECT_TRUE(art->has_ladders);

  const tw_swing* swing = nullptr;
  ASSERT_EQ(tw_art_swing(client, body("hero").look, 0, &swing), TW_OK);
  ASSERT_NE(swing, nullptr);
  EXPECT_EQ(std::tuple(swing->arc, swing->reach), std::tuple(100.0F, 2.0F));
  for (const int weapon : {1, 2, -1}) {
    ASSERT_EQ(tw_art_swing(client, body("hero").look, weapon, &swing), TW_OK);
    EXPECT_EQ(swing, nullptr) << weapon;
  }
  EXPECT_EQ(tw_art_swing(client, 9999, 0, &swing), TW_ERROR_ARGUMENT);
}

}  // namespace
}  // namespace tilewire::test
