// What is particular to the C API: results, lifetimes and structs that grow. The JavaScript tests read every
// field through it.
#include <gtest/gtest.h>

#include <memory>

#include "content/io/files.hpp"
#include "support/process.hpp"
#include "tilewire/art.hpp"
#include "tilewire/replay.hpp"
#include "tilewire/tilewire.h"

namespace tilewire::test {
namespace {

class CApi : public testing::Test {
 protected:
  CApi() {
    tw_default_client_options(&options, sizeof options);
    tw_default_replay_options(&replay_options, sizeof replay_options);
    replay_options.file = recording.c_str();
  }
  ~CApi() override { tw_destroy(client); }

  bool says(const std::string& text) const { return contains(tw_error(client), text); }

  const std::string recording = source_file("tests/fixtures/format-1.twrec");
  tw_client* client = tw_create();
  tw_client_options options{};
  tw_replay_options replay_options{};
  const tw_view* view = nullptr;
};

TEST_F(CApi, ANullArgumentIsAnErrorAndNoCrash) {
  EXPECT_EQ(tw_update(nullptr), TW_ERROR_ARGUMENT);
  EXPECT_STREQ(tw_error(nullptr), "the handle is null");
  tw_destroy(nullptr);
  tw_default_input(nullptr, sizeof(tw_input));
  EXPECT_STREQ(tw_error(client), "");
  EXPECT_EQ(tw_connect(client, nullptr), TW_ERROR_ARGUMENT);
  EXPECT_TRUE(says("`options` is null"));

  ASSERT_EQ(tw_open_replay(client, &replay_options), TW_OK);
  EXPECT_EQ(tw_get_view(client, nullptr), TW_ERROR_ARGUMENT);
  std::uint32_t team = 7;
  EXPECT_EQ(tw_level_team(client, nullptr, &team), TW_ERROR_ARGUMENT);
  EXPECT_EQ(team, 7U);
}

TEST_F(CApi, ACallInTheWrongStateSaysWhatIsMissing) {
  EXPECT_EQ(tw_get_view(client, &view), TW_ERROR_STATE);
  EXPECT_EQ(tw_update(client), TW_ERROR_STATE);
  EXPECT_TRUE(says("tw_connect"));

  const Serving server("sandbox");
  const std::string address = server.address();
  options.address = address.c_str();
  ASSERT_EQ(tw_connect(client, &options), TW_OK);
  const tw_level* level = nullptr;
  EXPECT_EQ(tw_get_level(client, &level), TW_ERROR_STATE);
  EXPECT_EQ(tw_replay_seek(client, 1), TW_ERROR_STATE);
  EXPECT_EQ(tw_connect(client, &options), TW_ERROR_STATE);

  ASSERT_TRUE(eventually(
      [&] { return tw_update(client) == TW_OK && tw_get_view(client, &view) == TW_OK && view->ready; }));
  EXPECT_EQ(TW_AT(tw_event, view->events, 0)->type, TW_EVENT_WORLD_CHANGED);
  EXPECT_EQ(tw_get_level(client, &level), TW_OK);
  EXPECT_EQ(tw_send(client, "hello", nullptr, 0), TW_OK);
  EXPECT_EQ(tw_leave(client), TW_OK);
  EXPECT_EQ(tw_send(client, "hello", nullptr, 0), TW_ERROR_NOT_SENT);
  EXPECT_TRUE(says("has ended"));
}

TEST_F(CApi, AHandleCanBeUsedAfterItsOptionsWereRefused) {
  options.loss = 2;
  EXPECT_EQ(tw_connect(client, &options), TW_ERROR_ARGUMENT);
  EXPECT_TRUE(says("a loss from 0 to 1"));
  replay_options.bytes = "x";
  EXPECT_EQ(tw_open_replay(client, &replay_options), TW_ERROR_ARGUMENT);
  replay_options.bytes = nullptr;
  EXPECT_EQ(tw_open_replay(client, &replay_options), TW_OK);
}

TEST_F(CApi, AStructFromANewerHeaderIsAcceptedUnlessItSetsAnUnknownField) {
  struct {
    tw_replay_options known;
    std::uint64_t later;
  } newer{{}, 99};
  tw_default_replay_options(&newer.known, sizeof newer);
  EXPECT_EQ(newer.later, 0U);
  newer.known.file = recording.c_str();
  newer.later = 1;
  EXPECT_EQ(tw_open_replay(client, &newer.known), TW_ERROR_ARGUMENT);
  EXPECT_TRUE(says("does not have"));
  newer.later = 0;
  EXPECT_EQ(tw_open_replay(client, &newer.known), TW_OK);
}

TEST_F(CApi, DefaultsStayWithinTheCallersSizeAndAStructWithoutThemIsRefused) {
  tw_input input{};
  input.buttons = 5;
  tw_default_input(&input, offsetof(tw_input, buttons));
  EXPECT_EQ(input.buttons, 5U);
  const tw_client_options zeroed{};
  EXPECT_EQ(tw_connect(client, &zeroed), TW_ERROR_ARGUMENT);
  EXPECT_TRUE(says("tw_default_client_options"));
}

TEST_F(CApi, ARecordingInMemoryShowsWhatTheCppReplayShows) {
  const std::string bytes = content::read_file(recording);
  replay_options = {replay_options.size, nullptr, bytes.data(), bytes.size(), replay_options.max_world_bytes};
  ASSERT_EQ(tw_open_replay(client, &replay_options), TW_OK);
  Replay replay = Replay::open(recording);
  const Art art(replay);
  std::size_t events = 0;
  for (bool first = true; replay.position() < replay.duration(); first = false) {
    replay.update(Seconds(0.1));
    ASSERT_EQ(tw_replay_update(client, 0.1), TW_OK);
    ASSERT_EQ(tw_get_view(client, &view), TW_OK);
    ASSERT_EQ(view->events.count, replay.events().size() + (first ? 1 : 0));
    events += replay.events().size();
    ASSERT_EQ(view->bodies.count, replay.bodies().size());
    for (std::uint32_t i = 0; i < view->bodies.count; ++i) {
      const tw_body& body = *TW_AT(tw_body, view->bodies, i);
      const BodyView& expected = replay.bodies()[i];
      // A query must leave the view valid.
      tw_array shape{};
      ASSERT_EQ(tw_art_body_shape(client, body.key, &shape), TW_OK);
      EXPECT_EQ(shape.count, art.shape(expected).size());
      EXPECT_EQ(body.kind.data, expected.kind);
      EXPECT_EQ((Vec2{body.position.x, body.position.y}), expected.position);
      EXPECT_EQ(body.values.count, expected.values->size());
    }
  }
  EXPECT_GT(events, 10U);
}

TEST_F(CApi, AQueryPastItsLimitIsRefused) {
  ASSERT_EQ(tw_open_replay(client, &replay_options), TW_OK);
  tw_array array{};
  const tw_cell_range everything{{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};
  EXPECT_EQ(tw_art_tiles(client, 0, &everything, &array), TW_ERROR_ARGUMENT);
  EXPECT_TRUE(says("1048576"));
  EXPECT_EQ(tw_art_body_shape(client, 123456789, &array), TW_ERROR_ARGUMENT);
  const tw_look* look = nullptr;
  EXPECT_EQ(tw_art_look(client, 9999, &look), TW_ERROR_ARGUMENT);
}

}  // namespace
}  // namespace tilewire::test
