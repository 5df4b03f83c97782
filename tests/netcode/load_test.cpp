// A match under far more load than usual: bursts of events, crowded snapshots, a full world and large art.
#include <fmt/core.h>

#include "net/crypto/crypto.hpp"
#include "net/world/world_codec.hpp"
#include "support/rig.hpp"
#include "tilewire/replay.hpp"

namespace tilewire::test {
namespace {

constexpr const char* hero_game = R"(player = "hero"
  round = { result = 0.5 }
  kinds.hero = { circle = 0.3, move = { type = "top-down" } }
)";

/// The place of body number `i` in a grid of 300 columns.
Vec2 grid_place(int i) {
  return {10.5F + static_cast<float>(i % 300), 10.5F + std::floor(static_cast<float>(i) / 300)};
}

std::uint64_t drops_of(Rig& rig, std::string_view reason) {
  const auto index = std::ranges::find(match::drop_names, reason) - match::drop_names.begin();
  return rig.shard().counters().drops.at(static_cast<std::size_t>(index)).get();
}

void expect_to_play_on(Rig& rig, Remote& remote) {
  ASSERT_EQ(remote.reason(), "");
  const float start = rig.body_of(remote).position().x;
  remote.client.set_input({.move = {1, 0}});
  rig.run(500ms);
  EXPECT_GT(rig.body_of(remote).position().x, start + 0.5F);
  EXPECT_GT(remote.client.own_body()->position.x, start + 0.5F);
}

TEST(Bursts, ClientsPlayOnWhenARoundResetsTwentyThousandTiles) {
  Rows rows(104, std::string(200, 'o'));
  std::fill_n(rows.begin(), 4, std::string(200, '.'));
  Rig rig(game_of(std::string(hero_game) + "tiles.coin = { sensor = true }", rows));
  rig.hooks.spawn = [](Match&, const Body& body) { body.teleport({2, 2}); };
  Remote& by_udp = rig.join(bad_link());
  Remote& by_tcp = rig.join(link(50ms), {.transport = Transport::tcp});
  rig.run(1s);
  for (int i = 0; i < 20000; ++i) rig.match().clear_tile({i % 200, 4 + i / 200}, "coin");
  rig.match().end_round(Team::none, "cleared");
  rig.run(4s);
  for (Remote* remote : {&by_udp, &by_tcp}) {
    EXPECT_EQ(remote->reason(), "");
    EXPECT_EQ(remote->client.status().round, 2);
    EXPECT_EQ(remote->heard<TileChanged>().size(), 40000U);
    EXPECT_TRUE(remote->heard<EventsMissed>().empty());
  }
  expect_to_play_on(rig, by_udp);
}

TEST(Bursts, AClientPlaysOnWhenARoundResetsThousandsOfContactsAndBodies) {
  Rig rig(game_of(std::string(hero_game) + R"(size = [320, 60]
    kinds.pin = { circle = 0.2, body = "static", contacts = ["pin"] })"));
  rig.hooks.spawn = [](Match&, const Body& body) { body.teleport({2, 2}); };
  rig.hooks.start = [](Match& match) {
    for (int i = 0; i < 2 * 8300; ++i) match.spawn({.kind = "pin", .at = grid_place(i / 2)});
  };
  Remote& remote = rig.join(link(100ms), {}, 10);
  rig.run(500ms);
  remote.events.clear();
  rig.match().end_round(Team::none, "again");
  rig.run(1500ms);
  ASSERT_EQ(remote.reason(), "");
  EXPECT_EQ(remote.heard<Contact>().size(), 2 * 8300U);
  EXPECT_EQ(remote.client.contacts().size(), 8300U);
  EXPECT_EQ(remote.client.bodies().size(), 2 * 8300U + 1);
  expect_to_play_on(rig, remote);
}

TEST(Bursts, BurstsThatFollowEachOtherWithinARoundTripAllArriveInOrder) {
  Rig rig(game_of(std::string(hero_game) + "size = [40, 9]"), {.limits = {.backlog = 100}});
  Remote& remote = rig.join_at({2, 2}, bad_link());
  for (int i = 0; i < 5000; ++i) {
    rig.match().send({std::to_string(i)});
    if (i % 1000 == 999) rig.run(50ms);
  }
  rig.run(3s);
  const std::vector<Message> messages = remote.heard<Message>();
  ASSERT_EQ(messages.size(), 5000U);
  for (std::size_t i = 0; i < messages.size(); ++i) ASSERT_EQ(messages[i].name, std::to_string(i));
  expect_to_play_on(rig, remote);
}

TEST(Bursts, OneThatIsTooLargeToKeepIsCountedAndTheClientIsToldAndPlaysOn) {
  Rig rig(game_of(std::string(hero_game) + "size = [40, 9]"));
  Remote& remote = rig.join_at({2, 2}, link(100ms));
  rig.run(1s);
  rig.match().set("weather", "rain");
  for (int i = 0; i < 17000; ++i) rig.match().send({"news", std::string(1000, 'x')});
  rig.run(3s);
  expect_to_play_on(rig, remote);
  EXPECT_EQ(remote.heard<EventsMissed>().size(), 1U);
  EXPECT_EQ(text_in(remote.client.values(), "weather"), "rain");
  EXPECT_GE(drops_of(rig, "event"), 17000U);
}

/// A player among 40 moving bodies, with a walker far away that keeps turning.
class CrowdedSnapshots : public testing::Test {
 protected:
  CrowdedSnapshots() {
    for (int i = 0; i < 40; ++i)
      crowd.push_back(
          rig.match().spawn({.kind = "fly", .at = Vec2{10, 10} + direction(9 * static_cast<float>(i)) * 2}));
    rig.hooks.tick = [this](Match& match) {
      const auto tick = static_cast<float>(number(match.tick()));
      for (std::size_t i = 0; i < crowd.size(); ++i) {
        crowd[i].steer({.move = direction(tick * 20 + static_cast<float>(i)), .aim = direction(tick * 7)});
      }
      walker.set_velocity(direction(tick * 3) * 4);
      for (const Body& sign : changing) sign.set("text", fmt::format("{:400}", tick));
    };
    rig.run(2s);
  }

  /// The largest distance between the walker and its newest position at the client.
  float worst_error_of_walker(Seconds time) {
    float worst = 0;
    remote.play = [&](Client& client) {
      worst = std::max(worst, length(client.body(walker.id())->server_position - walker.position()));
    };
    rig.run(time);
    remote.play = nullptr;
    return worst;
  }

  Rig rig{game_of(std::string(hero_game) + R"(size = [120, 20]
    kinds.fly = { circle = 0.1, sensor = true, body = "dynamic", move = { type = "top-down", speed = 2 } }
    kinds.sign = { circle = 0.1, sensor = true, body = "kinematic" })")};
  Remote& remote = rig.join_at({10, 10}, link(50ms));
  Body walker = rig.match().spawn({.kind = "sign", .at = {100, 10}});
  std::vector<Body> crowd;
  std::vector<Body> changing;
};

TEST_F(CrowdedSnapshots, ADistantBodyWithLargeValuesArrivesWithinASecondAndStarvesNobody) {
  for (const std::size_t bytes : {400U, 460U}) {
    const Body sign = rig.match().spawn({.kind = "sign", .at = {40, 10}});
    sign.set("text", std::string(bytes, 'x'));
    EXPECT_LT(worst_error_of_walker(1s), 0.75);
    ASSERT_NE(remote.client.body(sign.id()), nullptr);
    EXPECT_EQ(remote.client.body(sign.id())->text("text").size(), bytes);
  }
}

TEST_F(CrowdedSnapshots, LargeValuesThatChangeInEveryTickAllKeepArrivingAndStarveNobody) {
  changing = {rig.body_of(remote)};
  for (const float x : {10.5F, 20.0F, 40.0F})
    changing.push_back(rig.match().spawn({.kind = "sign", .at = {x, 10}}));
  EXPECT_LT(worst_error_of_walker(3s), 2);
  for (const Body& sign : changing) {
    ASSERT_NE(remote.client.body(sign.id()), nullptr);
    EXPECT_NEAR(std::stod(remote.client.body(sign.id())->text("text")),
                static_cast<double>(number(rig.match().tick())), ticks_per_second);
  }
}

TEST(FullWorld, PlayersStillJoinAndRespawnAndTheModeStillSpawnsWhenShotsHaveFilledIt) {
  Rig rig(game_of(R"(size = [320, 260]
    player = "hero"
    buttons = ["fire"]
    respawn = 0.05
    view_range = 4
    kinds.hero = { circle = 0.3, move = { type = "top-down" }, weapons = [{ button = "fire", spawns = "mine", speed = 1, cooldown = 0.02 }] }
    kinds.mine = { circle = 0.1, sensor = true, body = "static" })"));
  rig.hooks.spawn = [](Match& match, const Body& body) {
    body.teleport({2, 2});
    match.spawn({.kind = "mine", .at = {4, 4}});
  };
  Remote& shooter = rig.join({}, {.draws = false});
  for (int i = 0; i < 65530; ++i) rig.match().spawn({.kind = "mine", .at = grid_place(i)});
  shooter.client.set_input({.buttons = 1});
  rig.run(300ms);
  const Remote& late = rig.join({}, {.draws = false});
  ASSERT_EQ(late.reason(), "");
  rig.match().remove(rig.body_of(late));
  rig.run(100ms);
  ASSERT_TRUE(rig.failures.empty());
  EXPECT_TRUE(rig.body_of(late).exists());
  EXPECT_EQ(rig.match().bodies("mine").size(), 65536U + 2);
  EXPECT_GT(drops_of(rig, "shot"), 0U);

  rig.hooks.spawn = nullptr;
  const auto fill = [&] {
    for (int i = 0; i < 5000; ++i) rig.match().spawn({.kind = "mine", .at = grid_place(65536 + i)});
  };
  EXPECT_TRUE(contains(error_of(fill), "up to 69632 besides the players"));
  EXPECT_EQ(rig.join({}, {.draws = false}).reason(), "");
}

TEST(LargeArt, AMatchHandsItsRecordingNoCopyOfTheWorldAndTheFileStillHasIt) {
  struct MeasuringRig : Rig {
    using Rig::Rig;
    void record(match::RecordingPart part) override {
      largest_block = std::max(largest_block, part.block.size());
      Rig::record(std::move(part));
    }
    std::size_t largest_block = 0;
  };
  const auto owner = std::make_shared<content::Game>(*game_of(std::string(hero_game) + "size = [9, 9]"));
  content::Game& game = *owner;
  game.maps = {&game};
  sim::WorldDef def = game.def();
  sim::Random random(1);
  for (char& byte : def.map.images.emplace_back(200'000, '\0')) byte = static_cast<char>(random.index(256));
  game.packed = net::pack_world(def);
  game.hash = net::sha256(game.packed);

  MeasuringRig rig(owner, {.records = true});
  rig.join();
  rig.run(1500ms);
  EXPECT_LT(rig.largest_block, 2000U);
  EXPECT_GT(rig.recording.size(), 200'000U);
  EXPECT_EQ(Replay::open(Scratch().write("match.twrec", rig.recording)).match(), "match-1");
}

}  // namespace
}  // namespace tilewire::test
