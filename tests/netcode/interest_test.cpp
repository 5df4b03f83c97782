// What each client is told of: the view range, priorities, concealment and private values.
#include "net/snapshot/keyframe_codec.hpp"
#include "net/snapshot/plain_body.hpp"
#include "net/snapshot/removal_codec.hpp"
#include "support/wiretap.hpp"

namespace tilewire::test {
namespace {

TEST(Interest, ABodyComesIntoViewWithItsValuesAndOpenContactsAndLeavesWithTheirEnds) {
  Rig rig(game_of(R"(size = [60, 9]
    view_range = 10
    player = "hero"
    kinds.hero = { circle = 0.5, move = { type = "top-down", speed = 10 }, collides = [] }
    kinds.ball = { circle = 0.5, contacts = ["zone"] }
    kinds.zone = { box = [1, 1], sensor = true }
    bodies = [{ kind = "ball", tag = 1, at = [30, 2] }, { kind = "zone", at = [30, 2] }])"));
  Remote& remote = rig.join_at({2, 5}, bad_link());
  const Body ball = rig.match().tagged(1).value();
  ball.set("colour", "green");
  rig.run(1s);
  EXPECT_EQ(remote.client.bodies().size(), 1U);
  EXPECT_TRUE(remote.heard<Contact>().empty());

  remote.client.set_input({.move = {1, 0}});
  rig.run(2800ms);
  ASSERT_NE(remote.client.body(ball.id()), nullptr);
  EXPECT_EQ(remote.client.body(ball.id())->text("colour"), "green");
  EXPECT_EQ(remote.client.contacts().size(), 1U);
  rig.run(3s);
  EXPECT_EQ(remote.client.bodies().size(), 1U);
  EXPECT_EQ(remote.heard<Contact>().size(), 2U);
  EXPECT_EQ(remote.heard<BodyRemoved>().at(0).why, Removal::out_of_view);
}

class InBothFormats : public testing::TestWithParam<net::SnapshotFormat> {};
INSTANTIATE_TEST_SUITE_P(Interest, InBothFormats,
                         testing::Values(net::SnapshotFormat::basic, net::SnapshotFormat::dense),
                         [](const auto& each) {
                           return each.param == net::SnapshotFormat::basic ? "basic" : "dense";
                         });

TEST_P(InBothFormats, WithTwoThousandBodiesInViewTheOwnIsAlwaysSentAndNoneStarves) {
  Rig rig(
      game_of("size = [100, 100]\nplayer = 'hero'\nkinds.hero = { circle = 0.5, move = { type = 'top-down' } "
              "}\nkinds.mote = { circle = 0.1, collides = [] }"));
  Remote& remote = rig.add(link(100ms, 10ms, 0.05));
  const Wiretap tap(*remote.line, GetParam());
  rig.run(1s);
  for (int i = 0; i < 2000; ++i)
    rig.match().spawn(
        {.kind = "mote",
         .at = {static_cast<float>(i % 45 * 2 + 5), std::floor(static_cast<float>(i) / 45) * 2 + 5}});
  rig.hooks.tick = [](Match& match) {
    for (const Body& mote : match.bodies("mote"))
      mote.set_velocity(direction(static_cast<float>(number(match.tick()) * 5)) * 2);
  };
  rig.run(10s);
  EXPECT_EQ(remote.client.bodies().size(), 2001U);

  std::map<BodyId, std::int64_t> last_sent;
  for (const v1::Snapshot& snapshot : tap.snapshots)
    ASSERT_EQ(snapshot.exact(0).id(), number(rig.body_of(remote).id()));
  for (const auto* packets : {&tap.snapshots, &tap.continuations}) {
    for (const v1::Snapshot& snapshot : *packets) {
      std::vector<std::pair<BodyId, net::Keyframe>> keyframes;
      net::decode_keyframes(snapshot, keyframes);
      for (const auto& [id, keyframe] : keyframes) last_sent[id] = std::max(last_sent[id], snapshot.tick());
    }
  }
  ASSERT_EQ(last_sent.size(), 2000U);
  for (const auto& [id, tick] : last_sent) ASSERT_GT(tick, number(rig.match().tick()) - 180);
}

TEST(Interest, AValueReachesOnlyItsAudience) {
  Rig rig(game_of(std::string(tank_game) + tank_tiles, Rows(9, ".........")));
  Remote& owner = rig.join({}, {.team = "red"});
  Remote& ally = rig.join({}, {.team = "red"});
  Remote& enemy = rig.join({}, {.team = "blue"});
  const Body tank = rig.body_of(owner);
  tank.set("ammo", 7.0, Audience::owner);
  tank.set("plan", "flank", Audience::team);
  tank.add("ammo", 1);
  rig.run(1s);
  EXPECT_EQ(*owner.client.body(tank.id())->values,
            (Values{{"health", 3.0}, {"ammo", 8.0}, {"plan", "flank"}}));
  EXPECT_EQ(*ally.client.body(tank.id())->values, (Values{{"health", 3.0}, {"plan", "flank"}}));
  EXPECT_EQ(*enemy.client.body(tank.id())->values, (Values{{"health", 3.0}}));
  rig.body_of(ally).player()->set_team(Team{2});
  rig.run(1s);
  EXPECT_EQ(ally.client.body(tank.id())->text("plan"), "");
}

class Concealment : public testing::Test {
 protected:
  static GamePtr meadow(const std::string& extra = "") {
    return game_of(extra + R"(
      teams = ["red", "blue"]
      player = "hero"
      buttons = ["fire"]
      tiles.grass = { sensor = true, conceals = true }
      kinds.flag = { circle = 0.2, sensor = true }
      kinds.hero = { box = [1, 1], move = { type = "top-down" }, contacts = ["grass", "edge"], weapons = [{ button = "fire", ray = 30, cooldown = 0.2 }] })",
                   Rows(5, R"(..............."""""""""")"));
  }

  bool sees(const Remote& remote) {
    rig.run(400ms);
    return remote.client.body(hider.id()) != nullptr;
  }

  Rig rig{meadow()};
  Remote& hiding = rig.join_at({20, 2.5}, {}, {.team = "red"});
  Body hider = rig.body_of(hiding);
};

std::set<std::uint32_t> ids_in(const Wiretap& tap) {
  std::set<std::uint32_t> ids;
  std::vector<std::pair<BodyId, net::Keyframe>> keyframes;
  for (const v1::Snapshot& snapshot : tap.snapshots) {
    for (const auto& properties : snapshot.facts())
      ids.insert({properties.id(), properties.carrier(), properties.shooter()});
    for (const auto& exact : snapshot.exact()) ids.insert(exact.id());
    for (const net::Departure& gone : net::decode_departures(snapshot)) ids.insert(number(gone.id));
    net::PlainRows::decode(snapshot.plain_bodies(), "body", [&](const net::PlainRows::Row& row) {
      for (const int column : {net::PlainColumn::id, net::PlainColumn::shooter})
        ids.insert(static_cast<std::uint32_t>(row.at(static_cast<std::size_t>(column))));
    });
    for (const auto& update : snapshot.updates()) ids.insert({update.a().id(), update.b().id()});
    net::decode_keyframes(snapshot, keyframes);
  }
  for (const auto& entry : keyframes) ids.insert(number(entry.first));
  for (const v1::Event& event : tap.events)
    ids.insert({event.contact().a().id(), event.contact().b().id(), event.ray().hit().id()});
  ids.erase(0);
  return ids;
}

TEST_F(Concealment, NoDecodedPacketToAnEnemyOrASpectatorGivesAwayAConcealedBody) {
  rig.match().spawn({.kind = "flag"}).attach(hider, {-8, 0});
  rig.hooks.join = [](Match&, const Player& player) { player.spawn({.at = Vec2{2, 2.5}}); };
  Remote& enemy = rig.add(bad_link(), {.team = "blue"});
  Remote& spectator = rig.add(bad_link(), {.spectate = true});
  const Wiretap enemy_tap(*enemy.line);
  const Wiretap spectator_tap(*spectator.line);
  int hits = 0;
  rig.hooks.ray = [&](Match&, const RayShot& shot) {
    hits += shot.hit && shot.hit->id() == hider.id() ? 1 : 0;
  };
  enemy.client.set_input({.buttons = 1});
  hiding.play = [](Client& client) {
    client.set_input({.move = {0.1F, number(client.tick()) / 60 % 2 == 0 ? 1.0F : -1.0F}});
  };
  rig.run(5s);
  rig.break_stream(enemy);
  rig.run(5s);

  EXPECT_GT(hits, 2);
  EXPECT_GT(hiding.heard<Contact>().size(), 10U);
  for (const Wiretap* tap : {&enemy_tap, &spectator_tap}) {
    EXPECT_EQ(ids_in(*tap), std::set{number(rig.body_of(enemy).id())});
    EXPECT_GT(tap->snapshots.size(), 250U);
  }
  for (const RayShot& shot : enemy.heard<RayShot>()) EXPECT_EQ(shot.to, (Vec2{25, 2.5}));
}

TEST_F(Concealment, ItIsSeenByAlliesAndByATeamThatHasSomeoneWithinThreeTiles) {
  const Remote& ally = rig.join_at({2, 1}, {}, {.team = "red"});
  const Remote& enemy = rig.join_at({2, 4}, {}, {.team = "blue"});
  const Remote& scout = rig.join_at({16.8F, 2.5}, {}, {.team = "blue"});
  EXPECT_TRUE(sees(ally));
  EXPECT_FALSE(sees(enemy));
  rig.body_of(scout).teleport({17.1F, 2.5});
  EXPECT_TRUE(sees(enemy));
  EXPECT_EQ(std::ranges::count(enemy.client.contacts(), hider.id(),
                               [](const Contact& contact) { return contact.a.id(); }),
            1);
  rig.body_of(scout).teleport({5, 2.5});
  EXPECT_FALSE(sees(enemy));
  EXPECT_TRUE(enemy.client.contacts().empty());
}

TEST_F(Concealment, ABodyThatHasLongBeenIdleIsSpottedAndHiddenAgain) {
  const Body flag = rig.match().spawn({.kind = "flag", .at = {17, 1}});
  hider.teleport({24, 4});
  const Remote& enemy = rig.join_at({2, 1}, {}, {.team = "blue"});
  for (int round = 0; round < 2; ++round) {
    rig.run(2s);
    EXPECT_EQ(enemy.client.body(flag.id()), nullptr);
    rig.body_of(enemy).teleport({14.5F, 1});
    rig.run(2s);
    EXPECT_NE(enemy.client.body(flag.id()), nullptr);
    rig.body_of(enemy).teleport({2, 1});
  }
}

TEST_F(Concealment, ItIsSeenWhilePartlyOutsideAndForASecondAfterFiring) {
  const Remote& enemy = rig.join_at({2, 4}, {}, {.team = "blue"});
  hider.teleport({15.4F, 2.5});
  EXPECT_TRUE(sees(enemy));
  hider.teleport({15.5F, 2.5});
  EXPECT_FALSE(sees(enemy));
  hiding.client.set_input({.buttons = 1});
  hiding.client.set_input({});
  EXPECT_TRUE(sees(enemy));
  EXPECT_TRUE(sees(enemy));
  rig.run(100ms);
  EXPECT_FALSE(sees(enemy));
}

TEST_F(Concealment, ASpectatorSeesItIfTheGameAllows) {
  Rig open(meadow("spectators_see_all = true"));
  open.join_at({20, 2.5});
  const Remote& spectator = open.join({}, {.spectate = true});
  open.run(200ms);
  EXPECT_EQ(spectator.client.bodies().size(), 1U);
}

}  // namespace
}  // namespace tilewire::test
