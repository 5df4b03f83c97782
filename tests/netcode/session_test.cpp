// Joining, being refused, changing paths and coming back.
#include <fmt/core.h>

#include "support/wiretap.hpp"
#include "token.hpp"

namespace tilewire::test {
namespace {

GamePtr yard(const std::string& extra = "") {
  return game_of(extra + R"(
    size = [30, 30]
    teams = ["red", "blue"]
    player = ["hero", "giant"]
    kinds.hero = { circle = 0.5, move = { type = "top-down" } }
    kinds.giant = { circle = 2, move = { type = "top-down" } })");
}

/// Sends a numbered message each tick, and checks that a client gets them all.
class Session : public testing::Test {
 protected:
  Session() {
    rig.run(2s);
    rig.hooks.tick = [this](Match& match) { match.send({std::to_string(sent_++)}); };
    body_ = rig.body_of(remote).id();
  }

  void expect_nothing_lost() {
    rig.hooks.tick = nullptr;
    rig.run(3s);
    ASSERT_EQ(remote.client.state(), ClientState::playing) << remote.reason();
    const std::vector<Message> heard = remote.heard<Message>();
    ASSERT_EQ(heard.size(), sent_);
    for (std::size_t i = 0; i < heard.size(); ++i) ASSERT_EQ(heard[i].name, std::to_string(i));
    EXPECT_EQ(rig.match().players().size(), 1U);
    EXPECT_EQ(remote.client.own_body()->id, body_);
    remote.client.set_input({.move = {0, 1}});
    EXPECT_TRUE(rig.run_until([&] { return rig.body_of(remote).input().move.y == 1; }, 1s));
  }

  Rig rig{yard()};
  Remote& remote = rig.add(bad_link());
  Wiretap tap{*remote.line};

 private:
  std::size_t sent_ = 0;
  BodyId body_{};
};

TEST_F(Session, ItFallsBackToTcpAndReturnsToUdp) {
  EXPECT_EQ(remote.client.stats().transport, Transport::udp);
  remote.line->udp_blocked = true;
  rig.run(1500ms);
  EXPECT_EQ(remote.client.stats().transport, Transport::tcp);
  EXPECT_GT(remote.heard<Message>().size(), 45U);
  rig.run(5s);
  remote.line->udp_blocked = false;
  rig.run(1500ms);
  EXPECT_EQ(remote.client.stats().transport, Transport::udp);
  EXPECT_EQ(rig.shard().counters().baselines.get(), 1U);
  expect_nothing_lost();
}

TEST_F(Session, ItFollowsANewAddressAndRedialsItsStream) {
  remote.line->change_address();
  rig.run(1s);
  EXPECT_GT(remote.heard<Message>().size(), 40U);
  EXPECT_EQ(rig.shard().counters().baselines.get(), 1U);
  rig.run(10s);
  EXPECT_EQ(rig.shard().counters().baselines.get(), 2U);
  expect_nothing_lost();
}

TEST_F(Session, AReplayedOrForgedPacketCannotMoveItAndIsNotAnswered) {
  const Remote& bystander = rig.add();
  bystander.line->tap_down = [](const sdk::TransportEvent& arrival) {
    EXPECT_NE(arrival.type, sdk::TransportEvent::Type::datagram);
  };
  bystander.line->unplugged = true;
  bystander.line->up.clear();
  remote.line->set_quality(link(150ms));
  tap.sent.clear();
  rig.run(2s);
  const std::vector<std::string> copies = tap.sent;
  rig.run(200ms);
  for (std::string packet : copies) {
    rig.shard().receive(packet, &bystander.line->endpoint, rig.now());
    packet[5] = static_cast<char>(packet[5] + 100);
    rig.shard().receive(packet, &bystander.line->endpoint, rig.now());
  }
  EXPECT_EQ(rig.shard().counters().drops[static_cast<std::size_t>(match::Drop::not_opened)].get(),
            2 * copies.size());
  expect_nothing_lost();
}

TEST_F(Session, AnAddressThatHasNotAnsweredItsChallengeGetsNoState) {
  const Remote& bystander = rig.add();
  bystander.line->unplugged = true;
  bystander.line->up.clear();
  std::size_t bytes = 0;
  bystander.line->tap_down = [&](const sdk::TransportEvent& arrival) {
    bytes = std::max(bytes, arrival.content.size());
  };
  for (int i = 0; i < 20; ++i) {
    rig.shard().receive(tap.forge({}), &bystander.line->endpoint, rig.now());
    rig.run(50ms);
  }
  EXPECT_GT(bytes, 0U);
  EXPECT_LT(bytes, 60U);
}

TEST_F(Session, ItReconnectsBeforeTheServerNoticesTheDrop) {
  remote.line->unplugged = true;
  rig.run(4s);
  EXPECT_EQ(remote.client.state(), ClientState::reconnecting);
  remote.line->unplugged = false;
  remote.line->change_address();
  rig.run(6s);
  expect_nothing_lost();
}

TEST_F(Session, ItReconnectsAfterTheServerNoticesTheDrop) {
  rig.break_stream(remote);
  remote.line->unplugged = remote.line->udp_blocked = true;
  rig.run(8s);
  remote.line->unplugged = false;
  rig.run(6s);
  expect_nothing_lost();
}

TEST_F(Session, PastTheGracePeriodBothEndsGiveUp) {
  rig.hooks.tick = nullptr;
  const Remote& other = rig.join();
  remote.line->unplugged = true;
  rig.run(14s);
  EXPECT_EQ(rig.match().players().size(), 2U);
  rig.run(2s);
  EXPECT_EQ(remote.reason(), "timed_out");
  EXPECT_EQ(other.heard<PlayerLeft>().size(), 1U);
  EXPECT_EQ(other.client.bodies().size(), 1U);
}

TEST_F(Session, AResumeNeedsItsSecret) {
  const Remote& thief = rig.add();
  thief.line->tap_up = [&](sdk::TransportEvent& arrival) {
    v1::Frame frame;
    if (!frame.ParseFromString(arrival.content) || !frame.has_hello()) return;
    frame.mutable_hello()->set_resume_connection(tap.connection);
    frame.mutable_hello()->set_resume_secret(std::string(16, 'x'));
    arrival.content = frame.SerializeAsString();
  };
  rig.run(1s);
  EXPECT_EQ(thief.reason(), "session_gone");
  expect_nothing_lost();
}

TEST_F(Session, AKickedPlayerGetsItsLastMessagesAndTheReason) {
  const Remote& other = rig.join();
  const Player player = rig.body_of(remote).player().value();
  player.send({"last"});
  player.kick("for napping");
  rig.run(2s);
  EXPECT_EQ(remote.reason(), "kicked");
  EXPECT_EQ(remote.client.ending().value().text, "for napping");
  EXPECT_EQ(std::ranges::count(remote.heard<Message>(), "last", &Message::name), 1);
  EXPECT_EQ(other.client.players().size(), 1U);
}

TEST_F(Session, AClientThatFloodsIsDismissedByName) {
  for (int i = 0; i < 1100; ++i) rig.shard().receive(tap.forge({}), &remote.line->endpoint, rig.now());
  rig.run(2s);
  EXPECT_EQ(remote.reason(), "too_fast");
}

TEST_F(Session, AClientThatHasTheWorldIsNotSentItAgain) {
  Remote& second = rig.add();
  const Wiretap second_tap(*second.line);
  rig.run(1s);
  EXPECT_EQ(second.client.state(), ClientState::playing);
  EXPECT_TRUE(tap.got_world);
  EXPECT_FALSE(second_tap.got_world);
}

TEST(Join, AWorldIsCachedInAFolderAndADamagedCopyIsFetchedAgain) {
  const Scratch scratch;
  const auto downloads = [&] {
    Rig rig(yard());
    Remote& remote = rig.add({}, {.cache_folder = scratch.path("worlds")});
    const Wiretap tap(*remote.line);
    rig.run(1s);
    EXPECT_EQ(remote.client.state(), ClientState::playing);
    return tap.got_world;
  };
  EXPECT_TRUE(downloads());
  EXPECT_FALSE(downloads());
  for (const auto& file : std::filesystem::directory_iterator(scratch.path("worlds")))
    std::filesystem::resize_file(file, 5);
  EXPECT_TRUE(downloads());
  EXPECT_FALSE(downloads());
}

TEST(Join, PlayersChooseAMatchATeamAndAKindOrAreGivenThem) {
  Rig rig(yard("max_players = 3"));
  std::vector<std::string> seats;
  for (const ClientOptions& options :
       std::vector<ClientOptions>{{}, {}, {.team = "blue", .kind = "giant"}, {}, {.match = "cup"}}) {
    const Client& client = rig.join({}, options).client;
    seats.push_back(fmt::format("{} {} {}", client.match(), client.level().name(client.own_body()->team),
                                client.own_body()->kind));
  }
  EXPECT_EQ(seats, (std::vector<std::string>{"match-1 red hero", "match-1 blue hero", "match-1 blue giant",
                                             "match-2 red hero", "cup red hero"}));
}

TEST(Join, EveryRefusalHasItsReason) {
  Rig rig(yard("max_players = 1"), {.limits = {.matches = 1, .spectators = 1}});
  rig.join();
  EXPECT_EQ(rig.join({}, {.spectate = true}).client.own_player_id(), PlayerId::none);
  const std::vector<std::tuple<ClientOptions, std::string, std::string>> cases{
      {{.match = "match-1"}, "match_full", "\"match-1\" is full"},
      {{.match = "match-1", .spectate = true}, "match_full", "room for 1 spectators"},
      {{}, "server_full", "limit of 1 matches"},
      {{.team = "bleu"}, "bad_request", "did you mean \"blue\""},
      {{.kind = "gnat"}, "bad_request", "did you mean \"giant\""},
      {{.name = std::string(33, 'a')}, "bad_request", "longer than 32"},
      {{.name = "a\nb"}, "bad_request", "control characters"},
      {{.match = "../x"}, "bad_request", "a match's name"}};
  for (const auto& [options, reason, text] : cases) {
    const Remote& refused = rig.join({}, options);
    EXPECT_EQ(refused.reason(), reason);
    EXPECT_TRUE(contains(refused.client.ending().value_or(Ending{}).text, text));
  }
  rig.lobby().drain();
  EXPECT_EQ(rig.join().reason(), "shutting_down");
}

TEST(Join, AnotherProtocolVersionIsRefusedInWords) {
  Rig rig(yard());
  const Remote& remote = rig.add();
  remote.line->tap_up = [](sdk::TransportEvent& arrival) {
    v1::Frame frame;
    frame.mutable_hello()->set_version(99);
    arrival.content = frame.SerializeAsString();
  };
  rig.run(1s);
  EXPECT_EQ(remote.reason(), "wrong_version");
  EXPECT_EQ(remote.client.ending().value().text,
            "the client speaks protocol version 99, and the server speaks 1");
}

TEST(Join, AnEmptyMatchEndsAndCostsNothing) {
  Rig rig(yard());
  rig.join().client.leave();
  rig.run(1s);
  EXPECT_FALSE(rig.shard().deadline());
  EXPECT_TRUE(rig.lobby().directory().matches().empty());
  EXPECT_EQ(rig.lobby().connections(), 0U);
}

TEST(Join, AModeThatThrowsEndsItsOwnMatchAndNoOther) {
  Rig rig(yard());
  const Remote& unlucky = rig.join({}, {.match = "a"});
  const Remote& lucky = rig.join({}, {.match = "b"});
  rig.hooks.tick = [](Match& match) {
    if (match.name() == "a") match.spawn({.kind = "hero", .at = {NAN, 0}});
  };
  rig.run(1s);
  EXPECT_EQ(unlucky.reason(), "match_failed");
  EXPECT_EQ(lucky.client.state(), ClientState::playing);
  ASSERT_EQ(rig.failures.size(), 1U);
  EXPECT_TRUE(contains(rig.failures[0], "spawn: the point (nan, 0) is not a number"));
}

class Tokens : public testing::Test {
 protected:
  static std::string sign(token::Claims claims) {
    claims.audience = "eu";
    claims.expires = 2000;
    return token::sign_token(claims, "secret");
  }

  Rig rig{yard("max_players = 1"), {.tokens = {"secret", "eu", [] { return 1000; }}}};
};

TEST_F(Tokens, NobodyJoinsWithoutOne) {
  EXPECT_EQ(rig.join().reason(), "bad_token");
  EXPECT_EQ(rig.join({}, {.spectate = true}).reason(), "bad_token");
  EXPECT_EQ(rig.join({}, {.match = "other", .token = sign({.subject = "ada", .match = "cup"})}).reason(),
            "bad_token");
  EXPECT_EQ(rig.join({}, {.team = "red", .token = sign({.subject = "ada", .team = "blue"})}).reason(),
            "bad_token");
  EXPECT_TRUE(rig.lobby().directory().matches().empty());
}

TEST_F(Tokens, ItsClaimsReachTheMatchAndTheMode) {
  rig.join({},
           {.name = "impostor",
            .token = sign({.subject = "u1", .name = "Ada", .match = "cup", .team = "blue", .data = "vip"})});
  const Player player = rig.match("cup").players().at(0);
  EXPECT_EQ(player.name(), "Ada");
  EXPECT_EQ(player.account(), "u1");
  EXPECT_EQ(player.data(), "vip");
  EXPECT_EQ(player.team(), Team{2});
  EXPECT_EQ(rig.join({}, {.token = sign({.subject = "u2", .match = "cup", .spectate = true})})
                .client.own_player_id(),
            PlayerId::none);
}

TEST_F(Tokens, TheSameAccountTakesOverItsSeatAndItsBody) {
  const Remote& crashed = rig.join({}, {.token = sign({.subject = "ada"})});
  const BodyId body = rig.body_of(crashed).id();
  const Remote& again = rig.join({}, {.token = sign({.subject = "ada"})});
  rig.run(1s);
  EXPECT_EQ(crashed.reason(), "replaced");
  EXPECT_EQ(again.client.own_body()->id, body);
  EXPECT_EQ(rig.match().players().size(), 1U);
}

TEST_F(Tokens, ATakeoverThatIsAbandonedFreesNoSeat) {
  const ClientOptions ada{.match = "cup", .token = sign({.subject = "ada"})};
  rig.join({}, ada);
  for (int i = 0; i < 3; ++i) {
    Remote& fickle = rig.add({}, ada);
    // It hangs up right behind its Ready, before its worker has let it in.
    int frames = 0;
    fickle.line->tap_up = [&](const sdk::TransportEvent&) { ++frames; };
    rig.run_until([&] { return frames == 2; }, 1s);
    fickle.line->tap_up = nullptr;
    fickle.client.leave();
    rig.run(100ms);
    rig.join({}, ada);
  }
  rig.run(1s);
  EXPECT_EQ(rig.match("cup").players().size(), 1U);
  EXPECT_EQ(rig.join({}, {.match = "cup", .token = sign({.subject = "bob"})}).reason(), "match_full");
}

TEST_F(Tokens, WithAViewRangeOnlyATokenThatSaysSoMaySpectate) {
  Rig ranged(yard("view_range = 5"), {.tokens = {"secret", "eu", [] { return 1000; }}});
  EXPECT_EQ(ranged.join({}, {.token = sign({.subject = "ada"}), .spectate = true}).reason(), "bad_token");
  EXPECT_EQ(ranged.join({}, {.token = sign({.subject = "ada", .spectate = true}), .spectate = true}).reason(),
            "");
}

TEST_F(Tokens, AClientSendsNoneToAServerThatIsNotVerified) {
  const Remote& remote = rig.add({}, {.token = sign({.subject = "ada"})});
  remote.line->verified = false;
  remote.line->tap_up = [](const sdk::TransportEvent& arrival) {
    EXPECT_FALSE(contains(arrival.content, "eyJ"));
  };
  rig.run(1s);
  EXPECT_EQ(remote.reason(), "untrusted_server");
}

}  // namespace
}  // namespace tilewire::test
