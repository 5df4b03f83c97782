// The game file: its defaults, and what it refuses.
#include <fmt/core.h>

#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

TEST(GameFile, EachMistakeIsRefusedWithItsLineAndItsCause) {
  const std::string ball = "[kinds.ball]\ncircle = 1\n";
  const std::string hero = "buttons = ['fire']\n[kinds.hero]\ncircle = 1\n";
  // Each follows a first line of `size = [9, 9]`.
  const std::vector<std::tuple<std::string, int, std::string>> cases{
      {"tick_rat = 3", 2, R"(unknown key "tick_rat"; did you mean "tick_rate"?)"},
      {"TICK_RATE = 3", 2, R"(did you mean "tick_rate"?)"},
      {"tick_rate = 'fast'", 2, R"("tick_rate" must be a whole number)"},
      {"tick_rate = 0", 2, "must be from 1 to 240"},
      {"snapshot_rate = 61", 2, "must be from 1 to 60"},
      {"format = 3", 2, "upgrade"},
      {"gravity = [0, nan]", 2, R"("gravity" must be from -1000 to 1000, not nan)"},
      {"gravity = 9", 2, "two numbers"},
      {"map = 'a.tmx'", 2, R"(cannot stand beside "size")"},
      {"teams = ['a', 'a']", 2, "twice"},
      {"min_players = 9\nmax_players = 2", 2, "from 0 to 2"},
      {"edge = 'shut'", 2, R"(unknown edge "shut")"},
      {"edge = { up = 'open' }", 2,
       R"(unknown key "up"; the valid ones are "left", "right", "top", "bottom")"},
      {"edge = { tpo = 'open' }", 2, R"(did you mean "top"?)"},
      {"player = 'bal'\n" + ball, 2, R"(unknown kind "bal"; did you mean "ball"?)"},
      {"overhead_layers = ['roof']", 2, "unknown tile layer"},
      {"\n= 3", 3, "not valid TOML"},
      {"[kinds.ball]", 2, "needs a box, a circle or a polygon"},
      {"[kinds.edge]\ncircle = 1", 2, "the map's edge"},
      {"[kinds.ball]\ncircle = 0", 3, R"("circle" must be from 0.01)"},
      {"[kinds.ball]\nbox = [1, 0]", 3, R"("box" must be from 0.05)"},
      {"[kinds.ball]\nbox = [inf, 1]", 3, R"("box" must be from)"},
      {"[kinds.ball]\npolygon = [[0, 0], [1, 1], [2, 2]]", 3, R"("polygon" is degenerate)"},
      {"[kinds.ball]\npolygon = [[0, 0], [0.001, 0], [0, 0.001]]", 3, R"("polygon" is degenerate)"},
      {"[kinds.ball]\npolygon = [[0, 0], [1, 1]]", 3, "needs from 3"},
      {ball + "box = [1, 1]", 4, R"(cannot stand beside "circle")"},
      {ball + "mass = 0", 4, R"("mass" must be from)"},
      {ball + "mass = 1\ndensity = 1", 5, "cannot stand beside"},
      {ball + "friction = -1", 4, R"("friction" must be from 0)"},
      {ball + "body = 'fixed'", 4, "unknown body"},
      {ball + "collides = ['bal']", 4, R"(unknown category "bal"; did you mean "ball"?)"},
      {ball + "collides = ['edge']", 4, "no effect"},
      {ball + "contacts = ['ally:ball']", 4, "without teams"},
      {ball + "category = 1\ncollides = ['ball']", 5, "mixes names and integers"},
      {ball + "reports_edge = true", 4, "is for integer masks"},
      {ball + "sensor = true\ncollides = ['ball']", 5, "no effect on a sensor"},
      {ball + "path = { points = [[0, 0], [1, 1]] }", 4, "kinematic"},
      {ball + "team = 'red'", 4, "unknown team"},
      {ball + "[[bodies]]\nkind = 'ball'", 4, R"(needs "at")"},
      {ball + "[[bodies]]\nkind = 'ball'\nat = [1, 1]\nvelocity = [121, 0]", 7, "is over 120 tiles a second"},
      {ball + "[[bodies]]\nkind = 'ball'\nat = [1, 1]\nradius = 2", 7, "unknown key"},
      {"teams = ['a']\n" + hero + "move = { type = 'top-down' }\ncollides = ['ally:hero']", 7,
       "no effect under the team group"},
      {hero + "move = { type = 'topdown' }", 5, R"(did you mean "top-down"?)"},
      {hero + "move = { type = 'top-down', sped = 3 }", 5, R"(did you mean "speed"?)"},
      {hero + "move = { type = 'top-down', speed = 121 }", 5, R"("speed" must be a number from 0 to 120)"},
      {"tick_rate = 5\n" + hero + "move = { type = 'platformer' }", 6, R"("max_speed" is 15.625 by default)"},
      {hero + "move = { type = 'top-down', directions = 6 }", 5, "must be 4 or 8"},
      {hero + "move = { type = 'platformer' }\nbody = 'static'", 5, "unless the body is dynamic"},
      {hero + "weapons = [{ button = 'fir', ray = 3, cooldown = 1 }]", 5, R"(did you mean "fire"?)"},
      {hero + "weapons = [{ button = 'fire', spawns = 'hero', speed = 500, cooldown = 1 }]", 5,
       "is over 120"},
      {hero + "weapons = [{ button = 'fire', ray = 3, speed = 5, cooldown = 1 }]", 5, "no effect"},
      {"[[spawns]]\nat = [50, 50]", 2, "outside the map"}};
  for (const auto& [text, line, cause] : cases) {
    const std::string message = error_of([&] { game_of("size = [9, 9]\n" + text); });
    EXPECT_TRUE(message.starts_with(fmt::format("game.toml:{}: ", line))) << text << "\n" << message;
    EXPECT_TRUE(contains(message, cause)) << text;
  }
}

TEST(GameFile, AGameHasUpToSixtyFourCategories) {
  std::string text = "size = [9, 9]\n";
  for (int i = 0; i < 64; ++i) text += fmt::format("kinds.k{} = {{ circle = 1 }}\n", i);
  EXPECT_EQ(game_of(text)->def().kinds.back().filter.category, 1ULL << 63);
  EXPECT_EQ(game_of(text + "kinds.more = { circle = 1, category = ['k0', 'k1'] }")
                ->def()
                .kinds.back()
                .filter.category,
            3U);
  EXPECT_TRUE(contains(error_of([&] { game_of(text + "kinds.more = { circle = 1 }"); }), "up to 64"));
}

TEST(GameFile, OnlyANearMissIsSuggestedAndOtherwiseTheValidKeysAreListed) {
  const std::string hero = "size = [9, 9]\nbuttons = ['fire']\n[kinds.hero]\ncircle = 1\n";
  EXPECT_EQ(
      error_of([&] { game_of(hero + "weapons = [{ magazine = 3 }]"); }),
      R"(game.toml:5: unknown key "magazine"; the valid ones are "button", "cooldown", "spawns", "speed", "ray", "hits", )"
      R"("count", "spread", "ammo", "recoil", "knockback", "arc", "reach")");
  const std::string hinge = error_of([&] { game_of(hero + "hinge = true"); });
  EXPECT_FALSE(contains(hinge, "did you mean"));
  EXPECT_TRUE(contains(hinge, R"("spring", "box")"));
  EXPECT_TRUE(hinge.ends_with(R"("objects")")) << hinge;
  EXPECT_TRUE(
      contains(error_of([&] { game_of(hero + "move = { type = 'top-down', turbo = 1 }"); }), R"("drag")"));
  for (const char* typo : {"frictoin", "Friction", "fricton", "frriction", "fraction"})
    EXPECT_TRUE(contains(error_of([&] { game_of(hero + typo + " = 1"); }), R"(did you mean "friction"?)"));

  std::vector<std::string> many{"", "a", "a"};
  for (int i = 0; i < 1000; ++i) many.push_back(fmt::format("name{:04}", i));
  const std::string message = sim::unknown_name("kind", "b", many);
  EXPECT_TRUE(contains(message, R"(the valid ones are "a", "name0000", )"));
  EXPECT_TRUE(message.ends_with(" more") && message.size() < 800) << message;
}

TEST(GameFile, ALimitIsRefusedWithTheFileTheNumberAndTheLimit) {
  EXPECT_EQ(error_of([] { game_of("\nsize = [8192, 8192]"); }),
            R"(game.toml:2: "size" is 8192 by 8192, which is 67108864 cells, and the limit is 33554432)");
  const auto buttons = [](int count) {
    std::string text = "size = [9, 9]\nbuttons = [";
    for (int i = 0; i < count; ++i) text += fmt::format("'b{}',", i);
    return text + "]\n";
  };
  EXPECT_EQ(error_of([&] { game_of(buttons(40)); }),
            R"(game.toml:2: "buttons" lists 40 names, and the limit is 32)");
  EXPECT_EQ(
      error_of([&] { game_of(buttons(32) + "kinds.hero = { circle = 1, move = { type = 'platformer' } }"); }),
      R"(game.toml:2: "buttons" has 33 names with the "jump" that a platformer adds, and the limit is 32)");
  std::string bodies = "size = [9, 9]\nkinds.a = { circle = 1 }\nbodies = [";
  for (int i = 0; i < 65540; ++i) bodies += "{ kind = 'a', at = [1, 1] },\n";
  const std::string message = error_of([&] { game_of(bodies + "]"); });
  EXPECT_TRUE(message.starts_with("game.toml:3: the game starts with 65540 bodies")) << message;
  EXPECT_TRUE(contains(message, "the limit is 65536"));
}

TEST(GameFile, ABoolAmongTheValuesIsZeroOrOne) {
  MatchFixture fixture(R"(size = [9, 9]
    kinds.door = { circle = 1, values = { open = false, locked = true } }
    bodies = [{ kind = "door", tag = 1, at = [2, 2] }, { kind = "door", tag = 2, at = [6, 6], values = { open = true } }])");
  EXPECT_EQ(std::tuple(fixture.tagged(1).number("open"), fixture.tagged(1).number("locked"),
                       fixture.tagged(2).number("open")),
            std::tuple(0, 1, 1));
}

TEST(GameFile, ASpinIsLoweredToAQuarterTurnATickOfItsTickRate) {
  for (const int rate : {20, 60}) {
    for (const float asked : {-30000.0F, 30000.0F, 1e9F}) {
      MatchFixture fixture(
          fmt::format("size = [9, 9]\ntick_rate = {}\nkinds.a = {{ box = [1, 1] }}\nbodies = [{{ kind = 'a', "
                      "tag = 1, at = [4, 4] }}]",
                      rate));
      const Body body = fixture.tagged(1);
      body.set_spin(asked);
      EXPECT_EQ(fixture.state.bodies().at(body.id()).motion.spin,
                std::copysign(90.0F * static_cast<float>(rate), asked));
      fixture.run(1);
      EXPECT_NEAR(body.angle(), std::copysign(90, asked), 0.02);
    }
  }
}

TEST(GameFile, SpawnsAreChosenByTiles) {
  const Rows rows{"#.oo..", "..oo.^", "......"};
  const auto areas = [&](const std::string& tiles) {
    const GamePtr game =
        game_of("tiles.pad = { gids = [6], sensor = true }\n[[spawns]]\ntiles = " + tiles, rows);
    std::vector<Rect> found;
    for (const content::Spawn& spawn : game->spawns) found.push_back(spawn.area);
    return found;
  };
  const Rect coins{2, 0, 2, 2};
  const Rect pad{5, 1, 1, 1};
  EXPECT_EQ(areas("'coin'"), std::vector{coins});
  EXPECT_EQ(areas("['coin', 'pad']"), (std::vector{coins, pad}));
  EXPECT_EQ(areas("{ gids = [6] }"), std::vector{pad});
  EXPECT_EQ(areas("{ layers = ['ground'], region = [4, 0, 2, 3] }"), std::vector{pad});
  EXPECT_EQ(areas("{ classes = ['coin'], region = [0, 1, 6, 1] }"), (std::vector{Rect{2, 1, 2, 1}}));
  EXPECT_TRUE(contains(error_of([&] { areas("'coni'"); }), R"(did you mean "coin"?)"));
  EXPECT_TRUE(contains(game_of("spawns = [{ tiles = 'river' }]", rows)->warnings.at(0), "selects no tile"));

  MatchFixture fixture(R"(teams = ["red", "blue"]
    player = "hero"
    kinds.hero = { box = [1.8, 1.8] }
    spawns = [{ tiles = "spring", team = "red" }, { tiles = "coin", team = "blue", angle = 90 }])",
                       rows);
  fixture.state.join({.team = Team{2}});
  fixture.run(1);
  EXPECT_TRUE(near(fixture.match().bodies("hero").at(0).position(), {3, 1}, 0.001));
  EXPECT_EQ(fixture.match().bodies("hero").at(0).angle(), 90);
}

TEST(GameFile, DefaultsDependOnMove) {
  const GamePtr game = game_of(std::string(tank_game) + tank_tiles + "[kinds.crate]\nbox = [2, 3]", {"."});
  const sim::Kind& tank = game->def().kinds[0];
  const sim::Kind& crate = game->def().kinds[2];
  EXPECT_EQ(std::tuple(tank.mass, tank.material.friction, tank.fixed_rotation, tank.filter.team_group),
            std::tuple(1, 0, true, true));
  EXPECT_EQ(std::tuple(crate.mass, crate.material.friction, crate.fixed_rotation, crate.filter.team_group),
            std::tuple(6, 0.2F, false, false));
  EXPECT_TRUE(game->def().kinds[1].filter.team_group);
  EXPECT_EQ(
      game_of("size = [9, 9]\nbuttons = ['use']\nkinds.hero = { circle = 1, move = { type = 'platformer' } }")
          ->def()
          .buttons,
      (std::vector<std::string>{"use", "jump"}));
}

TEST(GameFile, ABodyOverridesAnyKeyOfItsKind) {
  MatchFixture fixture(R"(size = [9, 9]
    teams = ["red"]
    kinds.ball = { circle = 1, values = { a = 1, b = "x" } }
    bodies = [{ kind = "ball", tag = 1, at = [2, 2], angle = 90, team = "red", box = [1, 2], body = "static", values = { a = 2 } },
              { kind = "ball", tag = 2, at = [6, 6] }])");
  const Body body = fixture.tagged(1);
  EXPECT_EQ(std::tuple(body.kind(), body.type(), body.team(), body.number("a"), body.text("b")),
            std::tuple("ball", BodyType::fixed, Team{1}, 2, "x"));
  EXPECT_EQ(body.bounds(), (Rect{1, 1.5, 2, 1}));
  EXPECT_EQ(fixture.tagged(2).number("a"), 1);
}

TEST(GameFile, ATileGoesToTheFirstClassInTheFilesOrderThatTakesIt) {
  const GamePtr game = game_of(R"(
    tiles.zebra = { gids = [1], region = [0, 0, 2, 1] }
    tiles.slope = { shapes = true }
    tiles.any = { layers = ["ground"] }
    tiles.coin = {})",
                               {"###/", "%.o."});
  std::vector<std::size_t> counts;
  for (const content::ClassUsage& usage : game->class_usage) counts.push_back(usage.tiles);
  EXPECT_EQ(counts, (std::vector<std::size_t>{2, 1, 3, 0}));
  EXPECT_TRUE(contains(game->warnings.at(0), R"("zebra" and "any" overlap on 2 tiles)"));
}

TEST(GameFile, AnyPolygonThatIsAcceptedCanBeSimulated) {
  sim::Random random(11);
  int accepted = 0;
  for (int round = 0; round < 1500; ++round) {
    const double size = std::pow(10, random.between(-2.5, 3));
    const double offset = random.chance(0.3) ? random.between(0, 5000) : 0;
    std::string points;
    for (std::size_t count = 3 + random.index(10); count > 0; --count) {
      points += fmt::format("[{}, {}],", offset + std::round(random.between(-4, 4)) * size,
                            std::round(random.between(-4, 4)) * size * (round % 5 == 0 ? 0.001 : 1));
    }
    const std::string message = error_of([&] {
      MatchFixture fixture(
          fmt::format("size = [9, 9]\ngravity = [0, 10]\nkinds.odd = {{ polygon = [{}] }}\nbodies = [{{ kind "
                      "= 'odd', at = [4, 4] }}, {{ kind = 'odd', at = [4, 5] }}]",
                      points));
      fixture.run(3);
      ++accepted;
    });
    ASSERT_TRUE(message.empty() || contains(message, "\"polygon\"")) << message;
  }
  EXPECT_GT(accepted, 800);
}

}  // namespace
}  // namespace tilewire::test
