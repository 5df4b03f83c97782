// Bots, chat, maps, questions and leaderboards, through the C API against the real server.
#include <filesystem>

#include "presentation/stage.hpp"
#include "support/process.hpp"
#include "tilewire/tilewire.h"

namespace tilewire::test {
namespace {

class CApiHosting : public testing::Test {
 protected:
  CApiHosting() {
    tw_default_client_options(&options, sizeof options);
    options.address = address.c_str();
    options.name = "ada";
  }
  ~CApiHosting() override { tw_destroy(client); }

  std::string write_game() const {
    std::filesystem::copy_file(stage.scratch.path("stage.tmx"), stage.scratch.path("second.tmx"));
    stage.scratch.write("rules.lua", R"(return {
  on_join_request = function(_, request) if request.name == "late" then return "too late" end end,
  on_message = function(match, player)
    player:ask("Time?", { "1", "2.5" }, function(choice) match:submit_score("laps", player, tonumber(choice)) end)
  end,
})");
    return stage.scratch.write("game.toml", R"(maps = ["stage.tmx", "second.tmx"]
mode = "rules.lua"
teams = ["monsters", "heroes"]
player_teams = ["heroes"]
bots = { fill = 2 }
chat = true
leaderboards.laps = { title = "Laps", time = true }
)");
  }

  /// Updates until `done` returns true.
  bool play_until(const std::function<bool()>& done) {
    return eventually([&] {
      return tw_update(client) == TW_OK && tw_get_view(client, &view) == TW_OK &&
             tw_get_connection(client, &connection) == TW_OK && done();
    });
  }

  /// Updates until there is an event of this type. It is valid until the next update.
  const tw_event& next(tw_event_type type) {
    const tw_event* found = nullptr;
    const auto has_come = [&] {
      for (std::uint32_t i = 0; i < view->events.count; ++i) {
        if (TW_AT(tw_event, view->events, i)->type == type) found = TW_AT(tw_event, view->events, i);
      }
      return found != nullptr;
    };
    if (!play_until(has_come)) throw Error("the event has not come");
    return *found;
  }

  const Stage stage;
  const Serving server{write_game()};
  const std::string address = server.address();
  tw_client* client = tw_create();
  tw_client_options options{};
  const tw_view* view = nullptr;
  const tw_connection* connection = nullptr;
};

TEST_F(CApiHosting, APlayerSeesTheBotsTheTeamsAndTheMapAndChats) {
  ASSERT_EQ(tw_connect(client, &options), TW_OK);
  EXPECT_EQ(tw_chat(client, "early", false), TW_ERROR_NOT_SENT);
  ASSERT_TRUE(play_until([&] { return view->players.count == 2; }));
  EXPECT_FALSE(TW_AT(tw_player, view->players, 0)->bot);
  EXPECT_TRUE(TW_AT(tw_player, view->players, 1)->bot);
  const tw_level* level = nullptr;
  ASSERT_EQ(tw_get_level(client, &level), TW_OK);
  ASSERT_EQ(level->player_teams.count, 1U);
  EXPECT_EQ(*TW_AT(std::uint32_t, level->player_teams, 0), 2U);
  EXPECT_TRUE(level->has_chat);
  const tw_art* art = nullptr;
  ASSERT_EQ(tw_get_art(client, &art), TW_OK);
  EXPECT_STREQ(art->map_title.data, "stage");

  EXPECT_EQ(tw_chat(client, nullptr, false), TW_ERROR_ARGUMENT);
  EXPECT_EQ(tw_chat(client, "\xff", false), TW_ERROR_ARGUMENT);
  EXPECT_EQ(tw_chat(client, std::string(TW_MAX_CHAT_BYTES + 1, 'x').c_str(), false), TW_ERROR_ARGUMENT);
  ASSERT_EQ(tw_chat(client, "hello", true), TW_OK);
  const tw_chat_line& line = *next(TW_EVENT_CHAT_LINE).as.chat_line;
  EXPECT_EQ(std::tuple(line.player, line.to_team), std::tuple(connection->own_player_id, true));
  EXPECT_STREQ(line.name.data, "ada");
  EXPECT_STREQ(line.text.data, "hello");
}

TEST_F(CApiHosting, AnAnswerToAQuestionReachesTheLeaderboard) {
  options.player_key = "0123456789abcdef";
  ASSERT_EQ(tw_connect(client, &options), TW_OK);
  EXPECT_EQ(next(TW_EVENT_LEADERBOARD).as.leaderboard->entries.count, 0U);
  ASSERT_EQ(tw_send(client, "ask me", nullptr, 0), TW_OK);
  const tw_message& question = *next(TW_EVENT_MESSAGE).as.message;
  EXPECT_STREQ(question.name.data, "tilewire.ask");
  const std::string data = question.data.data;
  const std::string answer = data.substr(0, data.find('\n')) + "\n1";
  ASSERT_EQ(tw_send(client, "tilewire.answer", answer.data(), answer.size()), TW_OK);

  const tw_leaderboard* board = nullptr;
  while (board == nullptr || board->entries.count == 0) board = next(TW_EVENT_LEADERBOARD).as.leaderboard;
  EXPECT_STREQ(board->name.data, "laps");
  EXPECT_STREQ(board->title.data, "Laps");
  EXPECT_TRUE(board->time);
  EXPECT_STREQ(TW_AT(tw_leaderboard_entry, board->entries, 0)->name.data, "ada");
  EXPECT_EQ(TW_AT(tw_leaderboard_entry, board->entries, 0)->score, 2.5);
}

TEST_F(CApiHosting, OptionsFromBeforeThePlayerKeyStillJoinAndARefusalHasItsText) {
  options.size = offsetof(tw_client_options, player_key);
  options.player_key = "\xff is never read";
  options.name = "late";
  ASSERT_EQ(tw_connect(client, &options), TW_OK);
  ASSERT_TRUE(play_until([&] { return connection->state == TW_STATE_ENDED; }));
  EXPECT_STREQ(connection->ending_reason.data, "refused");
  EXPECT_STREQ(connection->ending_text.data, "too late");
}

TEST_F(CApiHosting, ASpectatorIsToldWhyItCannotChat) {
  options.spectate = true;
  ASSERT_EQ(tw_connect(client, &options), TW_OK);
  ASSERT_TRUE(play_until([&] { return view->ready; }));
  EXPECT_EQ(tw_chat(client, "boo", false), TW_ERROR_NOT_SENT);
  EXPECT_TRUE(contains(tw_error(client), "only a player"));
}

}  // namespace
}  // namespace tilewire::test
