// Begin, update and end.
#include <fmt/core.h>

#include "support/table.hpp"

namespace tilewire::test {
namespace {

constexpr const char* ball_and_zone = R"(size = [20, 10]
  kinds.ball = { circle = 0.5, contacts = ["zone"] }
  kinds.zone = { box = [2, 2], sensor = true }
  bodies = [{ kind = "ball", tag = 1, at = [10, 5] }, { kind = "zone", tag = 2, at = [10, 5] }])";

TEST(Contacts, APairGetsOneBeginAnUpdateEachTickAndOneEnd) {
  Table table(ball_and_zone);
  table.tagged(1).teleport({5, 5});
  table.tagged(1).set_velocity({6, 0});
  table.run(90);
  ASSERT_EQ(table.begins().size(), 1U);
  ASSERT_EQ(table.ends().size(), 1U);
  const Logged begin = table.begins()[0];
  EXPECT_EQ(begin.tick, 35);
  EXPECT_EQ(table.ends()[0].tick, 66);
  EXPECT_EQ(table.logged(ContactPhase::update).size(), 30U);
  EXPECT_FALSE(begin.solid);
  EXPECT_EQ(begin.normal, (Vec2{1, 0}));
  EXPECT_TRUE(near(begin.point, {9, 5}, 0.02));
}

TEST(Contacts, ASleepingPairStillGetsUpdates) {
  Table table(ball_and_zone);
  table.run(100);
  EXPECT_FALSE(table.awake(table.tagged(1)));
  EXPECT_EQ(table.logged(ContactPhase::update).size(), 99U);
}

TEST(Contacts, RemovalTeleportAndAFilterChangeEachEndAContactOnce) {
  const std::vector<std::function<void(Table&)>> partings{
      [](Table& t) { t.match().remove(t.tagged(1)); }, [](Table& t) { t.match().remove(t.tagged(2)); },
      [](Table& t) { t.tagged(1).teleport({2, 2}); },  [](Table& t) { t.tagged(2).teleport({2, 2}); },
      [](Table& t) { t.tagged(1).set_contacts({}); },  [](Table& t) { t.tagged(2).set_category({"ball"}); }};
  for (const auto& part : partings) {
    Table table(ball_and_zone);
    table.run(100);
    part(table);
    table.run(10);
    ASSERT_EQ(table.ends().size(), 1U);
    EXPECT_EQ(table.ends()[0].tick, 101);
    EXPECT_EQ(table.ends()[0].a.tag(), 1);
    EXPECT_EQ(table.ends()[0].b.kind(), "zone");
  }
}

TEST(Contacts, AHandlerMayRemoveBothBodies) {
  Table table(ball_and_zone);
  table.hooks.begin = [](Match& match, const Contact& contact) {
    match.remove(contact.a);
    match.remove(contact.b);
    EXPECT_EQ(contact.a.kind(), "ball");
  };
  table.run(1);
  EXPECT_EQ(table.log.size(), 2U);
  EXPECT_TRUE(table.open.empty());
}

TEST(Contacts, PairsWithNoDynamicBodyReport) {
  Table table(R"(size = [20, 10]
    kinds.post = { box = [1, 1], body = "static", contacts = ["post", "lift"] }
    kinds.lift = { box = [1, 1], body = "kinematic" }
    bodies = [{ kind = "post", at = [10, 5] }, { kind = "post", at = [10, 5.5] }, { kind = "lift", at = [5, 4.3], velocity = [6, 0] }])");
  table.run(90);
  ASSERT_EQ(table.begins().size(), 2U);
  EXPECT_EQ(table.begins()[0].tick, 1);
  EXPECT_EQ(table.begins()[1].b.kind(), "lift");
  EXPECT_FALSE(table.begins()[1].solid);
  EXPECT_EQ(table.ends().size(), 1U);
}

TEST(Contacts, ABounceHasItsPointNormalImpulseAndCellsAndEndsInTheSameTick) {
  Table table(R"(tiles.wall = {}
    kinds.ball = { circle = 0.25, mass = 2, restitution = 1, contacts = ["wall"] }
    bodies = [{ kind = "ball", tag = 1, at = [1.2, 1.5], velocity = [30, 0] }])",
              {"....#", "....#", "....#"});
  table.run(8);
  ASSERT_EQ(table.log.size(), 2U);
  const Logged& hit = table.log[0];
  EXPECT_EQ(hit.tick, table.log[1].tick);
  EXPECT_TRUE(hit.solid);
  EXPECT_TRUE(near(hit.point, {4, 1.5}, 0.02));
  EXPECT_EQ(hit.normal, (Vec2{1, 0}));
  EXPECT_NEAR(hit.impulse, 2 * 60, 0.1);
  EXPECT_EQ(hit.b.cells(), (std::vector<Cell>{{4, 1}}));
}

TEST(Contacts, SlidingAlongAWallIsOneContactThatListsItsCells) {
  Table table(R"(player = "hero"
    tiles.wall = {}
    kinds.hero = { box = [0.9, 0.9], move = { type = "top-down" }, contacts = ["wall"] })",
              {std::string(50, '.'), std::string(50, '.'), std::string(50, '#')});
  table.input(table.join({1, 1}), {.move = {1, 1}});
  table.run(600);
  EXPECT_EQ(table.begins().size(), 1U);
  EXPECT_TRUE(table.ends().empty());
  std::set<Cell> cells;
  for (const Logged& event : table.log) {
    EXPECT_LE(event.b.cells().size(), 2U);
    cells.insert(event.b.cells().begin(), event.b.cells().end());
  }
  EXPECT_EQ(cells.size(), 43U);
}

TEST(Contacts, ADestroyedTileEndsItsContactInTheSameTick) {
  Table table(R"(gravity = [0, 10]
    tiles.wall = {}
    kinds.ball = { circle = 0.25, contacts = ["wall"] }
    bodies = [{ kind = "ball", tag = 1, at = [1.5, 0.75] }])",
              {"...", ".#.", "...", "..."});
  table.run(100);
  table.hooks.tick = [](Match& match) { match.clear_tile({1, 1}, "wall"); };
  table.run(60);
  EXPECT_EQ(table.ends().at(0).tick, 101);
  EXPECT_GT(table.tagged(1).position().y, 3);
}

TEST(Contacts, OfTwoPlayersWhoReachOneCoinTogetherTheSecondGetsNoBegin) {
  for (const char* coin :
       {"kinds.coin = { box = [1, 1], sensor = true }\nbodies = [{ kind = 'coin', at = [5.5, 1.5] }]",
        "tiles.coin = { sensor = true, per_cell = true }"}) {
    Table table(fmt::format("player = 'hero'\nkinds.hero = {{ circle = 0.4, move = {{ type = 'top-down' }}, "
                            "contacts = ['coin'] }}\n{}",
                            coin),
                {"...........", ".....o.....", "..........."});
    table.hooks.begin = [](Match& match, const Contact& contact) {
      match.remove(contact.between("hero", "coin").value().second);
    };
    table.input(table.join({2.5, 1.5}), {.move = {1, 0}});
    table.input(table.join({8.5, 1.5}), {.move = {-1, 0}});
    table.run(60);
    EXPECT_EQ(table.log.size(), 2U);
  }
}

TEST(Contacts, EachCellOfAPerCellClassIsAContactOfItsOwnEvenAtSpeed) {
  Table table(R"(tiles.coin = { sensor = true, per_cell = true }
    kinds.ball = { circle = 0.1, contacts = ["coin"] }
    bodies = [{ kind = "ball", at = [0.5, 0.5], velocity = [110, 0] }])",
              {"...oooooooo......."});
  table.run(8);
  ASSERT_EQ(table.begins().size(), 8U);
  EXPECT_EQ(table.ends().size(), 8U);
  for (int i = 0; i < 8; ++i)
    EXPECT_EQ(table.begins()[static_cast<std::size_t>(i)].b.cells(), (std::vector<Cell>{{3 + i, 0}}));
}

TEST(Contacts, ABodyInsideAnAreaOfTilesTouchesIt) {
  Table table(R"(tiles.grass = { sensor = true }
    kinds.ball = { circle = 0.2, contacts = ["grass"] }
    bodies = [{ kind = "ball", at = [1.5, 1.5] }])",
              {R"(""")", R"(""")", R"(""")"});
  table.run(1);
  EXPECT_EQ(table.begins().at(0).b.cells(), (std::vector<Cell>{{1, 1}}));
}

TEST(Contacts, TheEdgeReportsOnlyToThoseWhoNameIt) {
  for (const auto& [keys, reports] : {std::pair{"contacts = ['edge']", 1U},
                                      {"contacts = ['ball']", 0U},
                                      {"contacts = -1", 0U},
                                      {"category = 2, collides = 0, reports_edge = true", 1U}}) {
    Table table(
        fmt::format("size = [4, 4]\nkinds.ball = {{ circle = 0.5, {} }}\nbodies = [{{ kind = 'ball', tag = "
                    "1, at = [2, 2], velocity = [5, 1] }}]",
                    keys));
    table.run(40);
    EXPECT_EQ(table.begins().size(), reports) << keys;
    EXPECT_TRUE(near(table.tagged(1).velocity(), {0, 1}, 0.001)) << keys;
  }
}

TEST(Contacts, JostlingBodiesDoNotFlicker) {
  Table table(R"(size = [4, 4]
    player = "hero"
    kinds.hero = { circle = 0.45, move = { type = "top-down" }, contacts = ["hero"] })");
  const Body left = table.join({1, 2});
  const Body right = table.join({3, 2});
  table.input(left, {.move = {1, 0}});
  int tick = 0;
  table.run(300, [&] { table.input(right, {.move = {++tick % 2 == 0 ? -1 : 0.3F, 0}}); });
  EXPECT_EQ(table.begins().size(), 1U);
  EXPECT_GT(table.log.back().impulse, 0);
}

}  // namespace
}  // namespace tilewire::test
