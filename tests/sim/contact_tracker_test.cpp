// Begin, update and end.
#include <fmt/core.h>

#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

constexpr const char* ball_and_zone = R"(size = [20, 10]
  kinds.ball = { circle = 0.5, contacts = ["zone"] }
  kinds.zone = { box = [2, 2], sensor = true }
  bodies = [{ kind = "ball", tag = 1, at = [10, 5] }, { kind = "zone", tag = 2, at = [10, 5] }])";

TEST(Contacts, APairGetsOneBeginAnUpdateEachTickAndOneEnd) {
  MatchFixture fixture(ball_and_zone);
  fixture.tagged(1).teleport({5, 5});
  fixture.tagged(1).set_velocity({6, 0});
  fixture.run(90);
  ASSERT_EQ(fixture.begins().size(), 1U);
  ASSERT_EQ(fixture.ends().size(), 1U);
  const Logged begin = fixture.begins()[0];
  EXPECT_EQ(begin.tick, 35);
  EXPECT_EQ(fixture.ends()[0].tick, 66);
  EXPECT_EQ(fixture.logged(ContactPhase::update).size(), 30U);
  EXPECT_FALSE(begin.solid);
  EXPECT_EQ(begin.normal, (Vec2{1, 0}));
  EXPECT_TRUE(near(begin.point, {9, 5}, 0.02));
}

TEST(Contacts, ASleepingPairStillGetsUpdates) {
  MatchFixture fixture(ball_and_zone);
  fixture.run(100);
  EXPECT_EQ(fixture.physics().awake_bodies, 0U);
  EXPECT_EQ(fixture.logged(ContactPhase::update).size(), 99U);
}

TEST(Contacts, RemovalTeleportAndAFilterChangeEachEndAContactOnce) {
  const std::vector<std::function<void(MatchFixture&)>> partings{
      [](MatchFixture& t) { t.match().remove(t.tagged(1)); },
      [](MatchFixture& t) { t.match().remove(t.tagged(2)); },
      [](MatchFixture& t) { t.tagged(1).teleport({2, 2}); },
      [](MatchFixture& t) { t.tagged(2).teleport({2, 2}); },
      [](MatchFixture& t) { t.tagged(1).set_contacts({}); },
      [](MatchFixture& t) { t.tagged(2).set_category({"ball"}); }};
  for (const auto& part : partings) {
    MatchFixture fixture(ball_and_zone);
    fixture.run(100);
    part(fixture);
    fixture.run(10);
    ASSERT_EQ(fixture.ends().size(), 1U);
    EXPECT_EQ(fixture.ends()[0].tick, 101);
    EXPECT_EQ(fixture.ends()[0].a.tag(), 1);
    EXPECT_EQ(fixture.ends()[0].b.kind(), "zone");
  }
}

TEST(Contacts, AHandlerMayRemoveBothBodies) {
  MatchFixture fixture(ball_and_zone);
  fixture.hooks.begin = [](Match& match, const Contact& contact) {
    match.remove(contact.a);
    match.remove(contact.b);
    EXPECT_EQ(contact.a.kind(), "ball");
  };
  fixture.run(1);
  EXPECT_EQ(fixture.log.size(), 2U);
  EXPECT_TRUE(fixture.open.empty());
}

TEST(Contacts, PairsWithNoDynamicBodyReport) {
  MatchFixture fixture(R"(size = [20, 10]
    kinds.post = { box = [1, 1], body = "static", contacts = ["post", "lift"] }
    kinds.lift = { box = [1, 1], body = "kinematic" }
    bodies = [{ kind = "post", at = [10, 5] }, { kind = "post", at = [10, 5.5] }, { kind = "lift", at = [5, 4.3], velocity = [6, 0] }])");
  fixture.run(90);
  ASSERT_EQ(fixture.begins().size(), 2U);
  EXPECT_EQ(fixture.begins()[0].tick, 1);
  EXPECT_EQ(fixture.begins()[1].b.kind(), "lift");
  EXPECT_FALSE(fixture.begins()[1].solid);
  EXPECT_EQ(fixture.ends().size(), 1U);
}

TEST(Contacts, ABounceHasItsPointNormalImpulseAndCellsAndEndsInTheSameTick) {
  MatchFixture fixture(R"(tiles.wall = {}
    kinds.ball = { circle = 0.25, mass = 2, restitution = 1, contacts = ["wall"] }
    bodies = [{ kind = "ball", tag = 1, at = [1.2, 1.5], velocity = [30, 0] }])",
                       {"....#", "....#", "....#"});
  fixture.run(8);
  ASSERT_EQ(fixture.log.size(), 2U);
  const Logged& hit = fixture.log[0];
  EXPECT_EQ(hit.tick, fixture.log[1].tick);
  EXPECT_TRUE(hit.solid);
  EXPECT_TRUE(near(hit.point, {4, 1.5}, 0.02));
  EXPECT_EQ(hit.normal, (Vec2{1, 0}));
  EXPECT_NEAR(hit.impulse, 2 * 60, 0.1);
  EXPECT_EQ(hit.b.cells(), (std::vector<Cell>{{4, 1}}));
}

TEST(Contacts, SlidingAlongAWallIsOneContactThatListsItsCells) {
  MatchFixture fixture(R"(player = "hero"
    tiles.wall = {}
    kinds.hero = { box = [0.9, 0.9], move = { type = "top-down" }, contacts = ["wall"] })",
                       {std::string(50, '.'), std::string(50, '.'), std::string(50, '#')});
  fixture.input(fixture.join({1, 1}), {.move = {1, 1}});
  fixture.run(600);
  EXPECT_EQ(fixture.begins().size(), 1U);
  EXPECT_TRUE(fixture.ends().empty());
  std::set<Cell> cells;
  for (const Logged& event : fixture.log) {
    EXPECT_LE(event.b.cells().size(), 2U);
    cells.insert(event.b.cells().begin(), event.b.cells().end());
  }
  EXPECT_EQ(cells.size(), 43U);
}

TEST(Contacts, ADestroyedTileEndsItsContactInTheSameTick) {
  MatchFixture fixture(R"(gravity = [0, 10]
    tiles.wall = {}
    kinds.ball = { circle = 0.25, contacts = ["wall"] }
    bodies = [{ kind = "ball", tag = 1, at = [1.5, 0.75] }])",
                       {"...", ".#.", "...", "..."});
  fixture.run(100);
  fixture.hooks.tick = [](Match& match) { match.clear_tile({1, 1}, "wall"); };
  fixture.run(60);
  EXPECT_EQ(fixture.ends().at(0).tick, 101);
  EXPECT_GT(fixture.tagged(1).position().y, 3);
}

TEST(Contacts, OfTwoPlayersWhoReachOneCoinTogetherTheSecondGetsNoBegin) {
  for (const char* coin :
       {"kinds.coin = { box = [1, 1], sensor = true }\nbodies = [{ kind = 'coin', at = [5.5, 1.5] }]",
        "tiles.coin = { sensor = true, per_cell = true }"}) {
    MatchFixture fixture(
        fmt::format("player = 'hero'\nkinds.hero = {{ circle = 0.4, move = {{ type = 'top-down' }}, "
                    "contacts = ['coin'] }}\n{}",
                    coin),
        {"...........", ".....o.....", "..........."});
    fixture.hooks.begin = [](Match& match, const Contact& contact) {
      match.remove(contact.between("hero", "coin").value().second);
    };
    fixture.input(fixture.join({2.5, 1.5}), {.move = {1, 0}});
    fixture.input(fixture.join({8.5, 1.5}), {.move = {-1, 0}});
    fixture.run(60);
    EXPECT_EQ(fixture.log.size(), 2U);
  }
}

TEST(Contacts, EachCellOfAPerCellClassIsAContactOfItsOwnEvenAtSpeed) {
  MatchFixture fixture(R"(tiles.coin = { sensor = true, per_cell = true }
    kinds.ball = { circle = 0.1, contacts = ["coin"] }
    bodies = [{ kind = "ball", at = [0.5, 0.5], velocity = [110, 0] }])",
                       {"...oooooooo......."});
  fixture.run(8);
  ASSERT_EQ(fixture.begins().size(), 8U);
  EXPECT_EQ(fixture.ends().size(), 8U);
  for (int i = 0; i < 8; ++i)
    EXPECT_EQ(fixture.begins()[static_cast<std::size_t>(i)].b.cells(), (std::vector<Cell>{{3 + i, 0}}));
}

TEST(Contacts, ABodyInsideAnAreaOfTilesTouchesIt) {
  MatchFixture fixture(R"(tiles.grass = { sensor = true }
    kinds.ball = { circle = 0.2, contacts = ["grass"] }
    bodies = [{ kind = "ball", at = [1.5, 1.5] }])",
                       {R"(""")", R"(""")", R"(""")"});
  fixture.run(1);
  EXPECT_EQ(fixture.begins().at(0).b.cells(), (std::vector<Cell>{{1, 1}}));
}

TEST(Contacts, TheEdgeReportsOnlyToThoseWhoNameIt) {
  for (const auto& [keys, reports] : {std::pair{"contacts = ['edge']", 1U},
                                      {"contacts = ['ball']", 0U},
                                      {"contacts = -1", 0U},
                                      {"category = 2, collides = 0, reports_edge = true", 1U}}) {
    MatchFixture fixture(
        fmt::format("size = [4, 4]\nkinds.ball = {{ circle = 0.5, {} }}\nbodies = [{{ kind = 'ball', tag = "
                    "1, at = [2, 2], velocity = [5, 1] }}]",
                    keys));
    fixture.run(40);
    EXPECT_EQ(fixture.begins().size(), reports) << keys;
    EXPECT_TRUE(near(fixture.tagged(1).velocity(), {0, 1}, 0.001)) << keys;
  }
}

TEST(Contacts, JostlingBodiesDoNotFlicker) {
  MatchFixture fixture(R"(size = [4, 4]
    player = "hero"
    kinds.hero = { circle = 0.45, move = { type = "top-down" }, contacts = ["hero"] })");
  const Body left = fixture.join({1, 2});
  const Body right = fixture.join({3, 2});
  fixture.input(left, {.move = {1, 0}});
  int tick = 0;
  fixture.run(300, [&] { fixture.input(right, {.move = {++tick % 2 == 0 ? -1 : 0.3F, 0}}); });
  EXPECT_EQ(fixture.begins().size(), 1U);
  EXPECT_GT(fixture.log.back().impulse, 0);
}

}  // namespace
}  // namespace tilewire::test
