// `way_to` among doors, crates, other bodies and changing tiles.
#include "navigation/trip.hpp"

namespace tilewire::test {
namespace {

const std::string dungeon_kinds = R"(
  tiles.wall = {}
  tiles.river = { sensor = true }
  tiles.grass = { sensor = true, surface = { push = [0, 4] } }
  kinds.door = { box = [1, 1], body = "static" }
  kinds.gate = { box = [1, 1], body = "kinematic" }
  kinds.crate = { box = [0.9, 0.9], damping = 8, fixed_rotation = true }
  kinds.walker = { box = [0.8, 0.8], move = { type = "top-down" }, removed_by = ["river"] })";
const Rows two_rooms{"     #     ",  //
                     "     #     ",  //
                     "           ",  //
                     "     #     ",  //
                     "     #     "};
constexpr Vec2 left_room{1.5F, 0.5F};
constexpr Vec2 doorway{5.5F, 2.5F};
constexpr Vec2 right_room{9.5F, 4.5F};

TEST(Ways, FollowADoorThatIsRemovedMovedOrRefiltered) {
  const std::vector<std::function<void(Match&, const Body&)>> openings{
      [](Match& match, const Body& door) { match.remove(door); },
      [](Match&, const Body& door) { door.teleport({5.5F, 0.5F}); },
      [](Match&, const Body& door) { door.set_collides({}); }};
  for (const char* kind : {"door", "gate"}) {
    // After a long pause, the store no longer lists the door as changed.
    for (const int pause : {1, 30}) {
      for (const auto& open : openings) {
        MatchFixture table(dungeon_kinds, two_rooms);
        const Body door = table.match().spawn({.kind = kind, .at = doorway});
        const Body walker = table.match().spawn({.kind = "walker", .at = left_room});
        table.run(30);
        EXPECT_EQ(travel(table, walker, right_room), WayStatus::unreachable);
        open(table.match(), door);
        table.run(pause);
        EXPECT_TRUE(gets_to(table, walker, right_room, 4));
        table.match().spawn({.kind = kind, .at = doorway});
        table.run(pause);
        EXPECT_EQ(travel(table, walker, left_room, 1), WayStatus::unreachable);
      }
    }
  }
}

TEST(Ways, ToASolidBodyEndWhereTheyTouchIt) {
  for (const Vec2 start : {left_room, right_room}) {
    MatchFixture table(
        dungeon_kinds + "\nkinds.lock = { box = [1, 1], body = 'static', contacts = ['walker'] }", two_rooms);
    table.match().spawn({.kind = "lock", .at = doorway});
    const Body walker = table.match().spawn({.kind = "walker", .at = start});
    EXPECT_EQ(travel(table, walker, doorway, 3), WayStatus::arrived);
    EXPECT_EQ(table.begins().size(), 1U);
    EXPECT_EQ(travel(table, walker, start == left_room ? right_room : left_room), WayStatus::unreachable);
  }
}

TEST(Ways, FollowChangedTiles) {
  MatchFixture table(dungeon_kinds, two_rooms);
  const Body walker = table.match().spawn({.kind = "walker", .at = left_room});
  EXPECT_EQ(table.match().way_to(walker, right_room).status, WayStatus::moving);
  ASSERT_TRUE(table.match().set_tile({.cell = {5, 2}, .tile_class = "wall"}));
  const Way way = table.match().way_to(walker, right_room);
  EXPECT_EQ(way.status, WayStatus::unreachable);
  EXPECT_EQ(way.input.move, Vec2{});
  table.match().clear_tile({5, 4}, "wall");
  EXPECT_TRUE(gets_to(table, walker, right_room, 4));
  EXPECT_EQ(travel(table, walker, {5.5F, 0.5F}), WayStatus::unreachable);
  EXPECT_EQ(travel(table, walker, {500, 0.5F}), WayStatus::unreachable);
}

TEST(Ways, LeadThroughTheTilesThatTheCallerClears) {
  MatchFixture table(dungeon_kinds, Rows(5, "     #     "));
  const Body walker = table.match().spawn({.kind = "walker", .at = left_room});
  EXPECT_EQ(table.match().way_to(walker, right_room).status, WayStatus::unreachable);
  EXPECT_TRUE(contains(error_of([&] { table.match().way_to(walker, right_room, {{"wal"}}); }), "wal"));
  Way way;
  for (int tick = 0; tick < 3 * ticks_per_second && way.status == WayStatus::moving; ++tick) {
    way = table.match().way_to(walker, right_room, {{"wall"}});
    walker.steer(way.input);
    table.match().clear_tile(table.match().level().cell_at(walker.position() + Vec2{0.5F, 0}), "wall");
    table.run(1);
  }
  EXPECT_EQ(way.status, WayStatus::arrived);
}

TEST(Ways, CrossALargeMapWhoseTilesKeepChanging) {
  Rows rows(400, std::string(400, ' '));
  for (std::size_t y = 60; y < 400; ++y) rows[y][200] = '#';
  MatchFixture table(dungeon_kinds, rows);
  table.hooks.tick = [](Match& match) {
    match.clear_tile({300, 100}, "wall");
    if (number(match.tick()) % 20 < 10) match.set_tile({.cell = {300, 100}, .tile_class = "wall"});
  };
  EXPECT_TRUE(gets_to(table, table.match().spawn({.kind = "walker", .at = {120, 120}}), {310, 110}, 80));
}

TEST(Ways, GoRoundACrateIfTheyCanAndElsePushIt) {
  MatchFixture table(dungeon_kinds, two_rooms);
  const Body loose = table.match().spawn({.kind = "crate", .at = {2.5F, 2.5F}});
  const Body blocking = table.match().spawn({.kind = "crate", .at = doorway});
  const Body walker = table.match().spawn({.kind = "walker", .at = {0.5F, 2.5F}});
  EXPECT_TRUE(gets_to(table, walker, right_room, 10));
  EXPECT_TRUE(near(loose.position(), {2.5F, 2.5F}, 0.05));
  EXPECT_GT(blocking.position().x, 6);
}

TEST(Ways, StepAroundABodyThatStandsInTheWay) {
  MatchFixture table(dungeon_kinds, Rows(5, std::string(11, ' ')));
  for (const float y : {1.7F, 2.5F, 3.3F}) table.match().spawn({.kind = "walker", .at = {5.5F, y}});
  EXPECT_TRUE(gets_to(table, table.match().spawn({.kind = "walker", .at = {0.5F, 2.5F}}), {10, 2.5F}, 8));
}

TEST(Ways, KeepOutOfWhatRemovesTheBodyAndCrossABelt) {
  MatchFixture table(dungeon_kinds, {"   ~~  \"\"\"\"  ",  //
                                     "   ~~  \"\"\"\"  ",  //
                                     "       \"\"\"\"  ",  //
                                     "   ~~  ~~~~  "});
  EXPECT_TRUE(gets_to(table, table.match().spawn({.kind = "walker", .at = left_room}), {12.5F, 3.5F}, 6));
}

TEST(Ways, OfAHordeShareOneSearchAndKeepToTheBudget) {
  // One search of this map takes the budget of several ticks.
  Rows rows(100, std::string(100, ' '));
  for (std::size_t y = 0; y < 99; ++y) rows[y][50] = '#';
  const auto ticks_until_all_move = [&](int count) {
    MatchFixture table(dungeon_kinds, rows);
    for (int i = 0; i < count; ++i) {
      const auto [row, column] = std::div(i, 20);
      table.match().spawn(
          {.kind = "walker", .at = {static_cast<float>(1 + column), static_cast<float>(1 + row)}});
    }
    int ticks = 0;
    for (bool searching = true; searching && ticks < 1000; ++ticks, table.run(1)) {
      searching = false;
      for (const Body& body : table.match().bodies())
        searching |= table.match().way_to(body, {90, 5}).status != WayStatus::moving;
    }
    return ticks;
  };
  const int alone = ticks_until_all_move(1);
  EXPECT_GT(alone, 3);
  EXPECT_LE(ticks_until_all_move(200), 2 * alone);
}

TEST(Ways, OfACustomControllerAreThoseOfItsBase) {
  Extensions extensions;
  extensions.controllers = {{"hero", platformer}, {"ghost", top_down}};
  MatchFixture table(R"(
    gravity = [0, 30]
    buttons = ["jump"]
    tiles.wall = {}
    kinds.hero = { box = [0.8, 0.9], move = { type = "hero", max_speed = 6, jump_speed = 12 } }
    kinds.ghost = { box = [0.8, 0.9], gravity_scale = 0, move = { type = "ghost" } })",
                     {"         ", "         ", "         ", "    #    ", "    #    ", "    #    "},
                     extensions);
  for (const char* kind : {"hero", "ghost"}) {
    const Body body = table.match().spawn({.kind = kind, .at = {1, 5.5F}});
    EXPECT_TRUE(gets_to(table, body, {8, 5.5F}, 6)) << kind;
    table.match().remove(body);
  }
}

const std::string cave_kinds = R"(
  gravity = [0, 30]
  edge = { bottom = "open" }
  tiles.wall = {}
  kinds.door = { box = [1, 8], body = "static" }
  kinds.crate = { box = [1, 1], mass = 50, friction = 1 }
  [kinds.hero]
  box = [0.8, 0.9]
  move = { type = "platformer", max_speed = 7, acceleration = 50, jump_speed = 12, jumps = 1, coyote_time = 0.05 })";
const Rows pit_cave{"                ", "                ", "                ", "                ",
                    "                ", "                ", "                ", "#########   ####"};

TEST(Ways, OfAPlatformerFollowDoorsAndTilesAndHopOverCrates) {
  MatchFixture table(cave_kinds, pit_cave);
  const Body door = table.match().spawn({.kind = "door", .at = {6.5F, 3}});
  table.match().spawn({.kind = "crate", .at = {3.5F, 6.5F}});
  const Body hero = table.match().spawn({.kind = "hero", .at = {0.5F, 6.5F}});
  EXPECT_EQ(travel(table, hero, {15, 6.5F}), WayStatus::unreachable);
  table.match().remove(door);
  table.run(1);
  EXPECT_TRUE(gets_to(table, hero, {15, 6.5F}, 8));
  for (int x = 2; x < 9; ++x) table.match().clear_tile({x, 7}, "wall");
  EXPECT_EQ(travel(table, hero, {0.5F, 6.5F}, 2), WayStatus::unreachable);
}

TEST(Ways, OfAPlatformerHopIntoALowOpening) {
  MatchFixture table(R"(
    gravity = [0, 40]
    tiles.wall = {}
    kinds.hero = { box = [0.75, 0.9], move = { type = "platformer", max_speed = 9, acceleration = 70, jump_speed = 14, jump_cut = 0.5 } })",
                     {"   ##   ", "   ##   ", "   ##   ", "   ##   ", "   ##   ", "        ", "   ##   "});
  EXPECT_TRUE(gets_to(table, table.match().spawn({.kind = "hero", .at = {0.5F, 6.5F}}), {7, 6.5F}, 6));
}

TEST(Ways, OfAPlatformerReachATargetInTheAirAlsoOverAPit) {
  MatchFixture table(cave_kinds, pit_cave);
  const Body hero = table.match().spawn({.kind = "hero", .at = {0.5F, 6.5F}});
  EXPECT_TRUE(gets_to(table, hero, {4, 4.2F}, 5));
  EXPECT_TRUE(gets_to(table, hero, {10.5F, 4.5F}, 5));
  EXPECT_TRUE(gets_to(table, hero, {15, 6.5F}, 5));
  EXPECT_EQ(travel(table, hero, {4, 1}, 5), WayStatus::unreachable);
}

}  // namespace
}  // namespace tilewire::test
