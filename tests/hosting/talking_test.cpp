// Chat, questions, messages from a backend, and a mode's say in who joins.
#include <nlohmann/json.hpp>

#include "support/http.hpp"
#include "support/lua_game.hpp"
#include "support/playing.hpp"
#include "support/rig.hpp"
#include "tilewire/replay.hpp"

namespace tilewire::test {
namespace {

Words chat_heard_by(const Remote& remote) {
  Words lines;
  for (const ChatLine& line : remote.heard<ChatLine>())
    lines.push_back(line.name + (line.to_team ? " (team): " : ": ") + line.text);
  return lines;
}

TEST(Chat, ALineGoesToEverybodyOrToOneTeamAndStaysText) {
  const std::string hostile = "<img src=x onerror=alert(1)>'); DROP TABLE results; -- \u00e9\U0001F600";
  Rig rig(game_of("chat = true" + hero_game));
  Remote& ada = rig.join(bad_link(), {.name = "ada", .team = "red"});
  const Remote& ally = rig.join(bad_link(), {.team = "red"});
  const Remote& enemy = rig.join(bad_link(), {.team = "blue"});
  Remote& watcher = rig.join(bad_link(), {.spectate = true});
  EXPECT_TRUE(ada.client.chat(hostile));
  EXPECT_TRUE(ada.client.chat("go left", true));
  EXPECT_FALSE(watcher.client.chat("behind you"));
  rig.run(2s);
  EXPECT_EQ(chat_heard_by(ada), (Words{"ada: " + hostile, "ada (team): go left"}));
  EXPECT_EQ(chat_heard_by(ally), chat_heard_by(ada));
  EXPECT_EQ(chat_heard_by(enemy), Words{"ada: " + hostile});
  EXPECT_EQ(chat_heard_by(watcher), chat_heard_by(enemy));
  EXPECT_EQ(enemy.heard<ChatLine>().at(0).player, ada.client.own_player_id());
}

TEST(Chat, ARecordingHasTheLinesForEverybodyAndAfterASeekTheLeaderboards) {
  Rig rig(game_of("chat = true\nleaderboards.laps = {}" + hero_game), {.records = true});
  Remote& ada = rig.join({}, {.name = "ada"});
  rig.match().submit_score("laps", rig.match().players().at(0), 7);
  ada.client.chat("for all");
  ada.client.chat("a secret", true);
  rig.run(25s);
  rig.lobby().end_match(rig.lobby().directory().find("match-1"), {net::Reason::match_ended});
  rig.run(1s);

  Replay replay = Replay::from_bytes(rig.recording);
  replay.update(2s);
  Words lines;
  for (const Event& event : replay.events()) {
    if (const auto* line = event.as<ChatLine>()) lines.push_back(line->text);
  }
  EXPECT_EQ(lines, Words{"for all"});
  replay.seek(22s);
  ASSERT_EQ(replay.events().size(), 1U);
  EXPECT_EQ(replay.events()[0].as<Leaderboard>()->entries, (std::vector<LeaderboardEntry>{{"ada", 7}}));
}

TEST(Chat, ItsLimitsOnLengthAndRateDropLinesAndDisconnectNobody) {
  Rig rig(game_of("chat = true" + hero_game));
  Remote& remote = rig.join();
  EXPECT_TRUE(contains(error_of([&] { remote.client.chat(std::string(257, 'a')); }), "limit of 256"));
  EXPECT_TRUE(contains(error_of([&] { remote.client.chat("\xFF"); }), "UTF-8"));
  for (const char* line : {"two\nlines", "\x1b[2J", "\u202eright to left", "  ", ""})
    remote.client.chat(line);
  for (int i = 0; i < 8; ++i) remote.client.chat(std::string(256, 'a'));
  rig.run(1100ms);
  EXPECT_EQ(remote.heard<ChatLine>().size(), 5U);
  EXPECT_EQ(remote.heard<Announcement>().size(), 3U);
  EXPECT_EQ(rig.shard().counters().drops[number(match::Drop::chat)].get(), 8U);
  remote.client.chat("one more");
  rig.run(1s);
  EXPECT_EQ(remote.heard<ChatLine>().back().text, "one more");
}

TEST(Chat, AGameWithoutTheKeyRelaysNothing) {
  MatchFixture game(hero_game);
  EXPECT_FALSE(game.state.chat(game.join({1, 1}).player()->id(), "hello", false));
  Rig rig(game_of(hero_game));
  EXPECT_FALSE(rig.join().client.chat("hello"));
}

TEST(Chat, TheRulesRefuseOrChangeALine) {
  Rig rig(game_of_files(with_rules(R"(function game.on_chat(match, player, text, to_team)
      if text == "rude" then return false end
      if text == "long" then return text:rep(100) end
      if to_team then return text:upper() end
    end)",
                                   "chat = true" + hero_game)));
  Remote& remote = rig.join({}, {.name = "ada"});
  for (const char* line : {"rude", "fine", "long"}) remote.client.chat(line);
  remote.client.chat("loud", true);
  rig.run(1s);
  const Words heard = chat_heard_by(remote);
  ASSERT_EQ(heard.size(), 3U);
  EXPECT_EQ(heard[0], "ada: fine");
  EXPECT_EQ(heard[1].size(), 5 + ChatLine::max_bytes);
  EXPECT_EQ(heard[2], "ada (team): LOUD");
}

TEST(Questions, OnlyAValidAnswerToTheOpenQuestionCountsAndOnlyOnce) {
  Rig rig(game_of("round = { result = 0.1 }" + hero_game));
  Remote& remote = rig.join(bad_link());
  const Remote& other = rig.join();
  rig.hooks.message = [](Match&, const Player&, const Message& message) { ADD_FAILURE() << message.name; };
  const Player player = rig.body_of(remote).player().value();
  Words answers;
  const auto ask = [&](const std::string& question) {
    player.ask(question, {"sword", "shield"}, [&answers, question](std::size_t choice) {
      answers.push_back(question + std::to_string(choice));
    });
    rig.run(1s);
  };
  const auto answer = [&](const std::string& data) {
    remote.client.send({"tilewire.answer", data});
    rig.run(1s);
  };
  ask("first");
  ask("second");
  EXPECT_EQ(remote.heard<Message>().back(), (Message{"tilewire.ask", "2\nsecond\nsword\nshield"}));
  for (const char* data : {"1\n0", "2\n2", "2\n-1", "", "2\n1", "2\n0"}) answer(data);
  EXPECT_EQ(answers, Words{"second1"});

  ask("third");
  rig.match().end_round(Team::none);
  rig.run(1s);
  EXPECT_EQ(remote.heard<Message>().back(), (Message{"tilewire.ask", ""}));
  answer("3\n0");
  EXPECT_EQ(answers.size(), 1U);
  EXPECT_TRUE(other.heard<Message>().empty());

  const auto refusal = [&](const Words& choices) {
    return error_of([&] { player.ask("?", choices, [](std::size_t) {}); });
  };
  EXPECT_TRUE(contains(refusal({}), "from 1 to 8 choices"));
  EXPECT_TRUE(contains(refusal({"a\nb"}), "one line"));
  EXPECT_TRUE(contains(refusal({std::string(1024, 'a')}), "over the limit"));
}

TEST(Questions, ATestInLuaCanAnswerChatAndBeRefused) {
  Files files = with_rules(R"(
    function game.on_join_request(match, request) if request.name == "eve" then return false end end
    function game.on_admin_message(match, message) match.values.said = message.data end
    function game.on_join(match, player)
      player:ask("Pick", { "sword", "shield" }, function(choice, index)
        player:ask("Sure?", { "yes" }, function() match.values.picked = choice .. index end)
      end)
    end)",
                           "chat = true" + hero_game);
  files["talk_test.lua"] = R"(return { talking = function(t)
    t:equal(t:join{ name = "eve" }, nil)
    local ada = t:join{ name = "ada" }
    t:answer(ada, 2)
    t:answer(ada, 1)
    t:equal(t.match.values.picked, "shield2")
    t:equal(t:chat(ada, "hello"), "hello")
    t:admin_message{ "say", "soon" }
    t:equal(t.match.values.said, "soon")
  end })";
  const Scratch folder;
  const Outcome outcome = run({"tilewire-server", "test", write_files(folder, files)});
  EXPECT_TRUE(contains(outcome.out, "1 passed, 0 failed")) << outcome.err;
}

TEST(JoinRequests, TheRulesRefuseAPersonWithAReasonAndNoBotLeavesForThat) {
  Rig rig(
      game_of_files(with_rules(code_blocks("hosting.md", "lua").at(2), "bots = { fill = 2 }" + hero_game)));
  const Remote& first = rig.join();
  rig.run(1s);
  const Remote& late = rig.join(bad_link(), {.name = "bob"});
  EXPECT_EQ(late.reason(), "refused");
  EXPECT_EQ(late.client.ending()->text, "Please wait for the next round, bob");
  EXPECT_EQ(rig.join({}, {.spectate = true}).client.state(), ClientState::playing);
  rig.run(1s);
  EXPECT_EQ(first.heard<PlayerJoined>().size(), 2U);
  EXPECT_TRUE(first.heard<PlayerLeft>().empty());
  EXPECT_EQ(rig.lobby().directory().sessions().size(), 2U);
}

TEST(AdminMessages, OneReachesTheRulesOfAMatchOnTheMapThatWasAskedFor) {
  const Scratch folder;
  Files files = with_rules(R"(function game.on_admin_message(match, message)
      print(match.map .. " got " .. message.name .. " " .. message.data)
      if message.name == "go" then match:load_map(message.data) end
    end)",
                           replaced(hero_game, "size = [24, 16]", "maps = ['crypt.tmx', 'keep.tmx']"));
  files["crypt.tmx"] = files["keep.tmx"] = tmx({"....", "...."});
  const Serving server(write_files(folder, files));
  EXPECT_TRUE(contains(ask(server, "POST /v1/matches", R"({"map": "kep.tmx"})").out, "did you mean"));
  EXPECT_EQ(ask(server, "POST /v1/matches", R"({"name": "a", "map": "keep.tmx"})").json()["map"], "keep.tmx");

  const auto post = [&](const std::string& body) {
    return ask(server, "POST /v1/matches/a/messages", body).status;
  };
  EXPECT_EQ(post(R"({"name": "prize", "data": {"gold": [1, 2]}})"), 202);
  EXPECT_TRUE(server.prints("keep.tmx got prize {"));
  EXPECT_EQ(post(R"({"name": "go", "data": "crypt"})"), 202);
  EXPECT_TRUE(eventually([&] { return ask(server, "GET /v1/matches/a").json()["map"] == "crypt.tmx"; }));
  for (const std::string& body : Words{"", "{}", R"({"name": 1})", R"({"name": "a", "date": ""})",
                                       R"({"name": "a", "data": ")" + std::string(1024, 'x') + "\"}"})
    EXPECT_EQ(post(body), 400) << body;
  EXPECT_EQ(ask(server, "POST /v1/matches/b/messages", R"({"name": "a"})").status, 404);
}

}  // namespace
}  // namespace tilewire::test
