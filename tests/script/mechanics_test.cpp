// Joints, parts, slots and a controller's questions in Lua: their values, and the errors for wrong arguments.
#include "support/lua_game.hpp"
#include "support/match_fixture.hpp"
#include "support/process.hpp"

namespace tilewire::test {
namespace {

TEST(LuaMechanics, TheApiOfTheRulesPassesItsTestsInLua) {
  const Outcome outcome = run({"tilewire-server", "test", source_file("tests/script/mechanics")});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_TRUE(contains(outcome.out, "\n10 passed, 0 failed\n"));
}

const std::string seen_from_above = R"(
map = "map.tmx"
teams = ["red", "blue"]
player = "hero"
buttons = ["dash"]
tiles.wall = {}
tiles.river = { sensor = true, surface = { speed = 0.5, grip = 0.25, push = [0, 2] } }
tiles.grass = { sensor = true }
kinds.hero = { circle = 0.5, mass = 2, fixed_rotation = false, move = { script = "move.lua" } }
kinds.coin = { circle = 0.2, sensor = true }
kinds.post = { box = [1, 1], body = "static", parts = [{ name = "knob", circle = 0.25, at = [-1, 0] }] }
bodies = [{ kind = "post", at = [8.5, 3.5], tag = 7, team = "blue" }, { kind = "coin", at = [1.5, 3.5] }]
)";

const std::string seen_from_the_side = R"(
map = "map.tmx"
gravity = [0, 30]
player = "hero"
buttons = ["dash"]
tiles.wall = { surface = { grip = 0.5 } }
tiles.ledge = { one_way = true }
tiles.grass = { sensor = true, surface = { climb = true } }
kinds.hero = { box = [0.8, 1], move = { script = "move.lua" } }
)";

/// A game whose controller runs `code`, on line 3, in each tick in which `dash` is held.
GamePtr game_that_asks(const std::string& code, bool from_the_side = false) {
  const std::string base = from_the_side ? "base = 'platformer', " : "";
  const Rows rows = from_the_side
                        ? Rows{"....\".", "==..\".", "....\".", "....\".", "######"}
                        : Rows{"..........", ".~\"...#...", "..........", "#.........", ".........."};
  return game_of_files(
      {{"game.toml", from_the_side ? seen_from_the_side : seen_from_above},
       {"map.tmx", tmx(rows)},
       {"move.lua",
        "local function near(a, b) return (vec2(a) - b):length() < 0.03 end\nreturn { " + base +
            "slots = { 'answer' }, drive = function(body) if not body:held('dash') then return end\n" + code +
            "\nend }"}});
}

/// Runs `code` once, for a body that has come to rest at a place. Returns the error, or "" if it ran to its
/// end.
std::string outcome_at(Vec2 at, const std::string& code, bool from_the_side = false) {
  return error_of([&] {
    MatchFixture field(game_that_asks(code + " body.slots.answer = 1", from_the_side));
    const Body hero = field.join(at);
    field.run(30);
    field.input(hero, {.buttons = 1});
    field.run(1);
    if (hero.slot("answer") != 1) throw Error("the code has not run");
  });
}

TEST(LuaMechanics, AControllerKnowsTheTick) {
  MatchFixture field(
      game_that_asks("assert(math.type(body.tick) == 'integer') body.slots.answer = body.tick"));
  const Body hero = field.join({4, 3});
  field.input(hero, {.buttons = 1});
  field.run(17);
  EXPECT_EQ(hero.slot("answer"), static_cast<float>(number(field.match().tick())));
  EXPECT_EQ(hero.slot("answer"), 17);
}

TEST(LuaMechanics, AControllerReadsTheSurfaceUnderItsCentreOrItsFeet) {
  EXPECT_EQ(outcome_at({1.5, 1.5}, R"(local it = body:surface()
    assert(it.speed == 0.5 and it.grip == 0.25 and it.push == vec2(0, 2) and it.climb == false))"),
            "");
  EXPECT_EQ(outcome_at({2.1F, 1.5}, R"(local it = body:surface()
    assert(it.speed == 1 and it.grip == 1 and it.push == vec2(0, 0)))"),
            "");
  EXPECT_EQ(outcome_at({2.5, 3.4F}, "assert(body:surface().grip == 0.5)", true), "");
}

TEST(LuaMechanics, AControllerListsTileClassesAtAPointAndUnderItself) {
  EXPECT_EQ(outcome_at({2, 1.5}, R"(local at, under = body:classes_at{6.5, 1.5}, body:classes_under()
    assert(#at == 1 and at[1] == "wall")
    assert(#body:classes_at{4.5, 1.5} == 0 and #body:classes_at{-50, 1e9} == 0)
    assert(#under == 2 and under[1] == "river" and under[2] == "grass"))"),
            "");
  EXPECT_EQ(
      outcome_at({1, 0.5}, "local it = body:classes_under() assert(#it == 1 and it[1] == 'ledge')", true),
      "");
}

TEST(LuaMechanics, AControllersRayHitsTilesBodiesPartsAndTheEdgeButNoSensor) {
  EXPECT_EQ(outcome_at({0.5, 1.5}, R"(local hit = body:cast_ray(body.position, {9, 1.5})
    assert(hit.party.kind == "wall" and hit.party.is_body == false)
    assert(hit.party.team == nil and hit.party.tag == nil and hit.party.part == nil)
    assert(near(hit.point, {6, 1.5}) and near(hit.normal, {-1, 0}) and math.abs(hit.distance - 5.5) < 0.03)
    assert(body:cast_ray(body.position, {5, 1.5}) == nil and body:cast_ray({3, 3}, {3, 3}) == nil)
    assert(body:cast_ray({4, 2}, {4, -5}).party.kind == "edge")
    local post = body:cast_ray({8.5, 1}, {8.5, 4}).party
    assert(post.kind == "post" and post.is_body and post.team == "blue" and post.tag == 7 and post.part == nil)
    local knob = body:cast_ray({4, 3.5}, {9, 3.5})
    assert(knob.party.kind == "post" and knob.party.part == "knob" and near(knob.point, {7.25, 3.5})))"),
            "");
}

TEST(LuaMechanics, AControllerListsWhatItTouches) {
  EXPECT_EQ(outcome_at({4, 3}, "assert(#body:touching() == 0)"), "");
  EXPECT_EQ(outcome_at({1.5, 3.5}, R"(local all = body:touching()
    assert(#all == 2)
    assert(all[1].party.kind == "wall" and all[1].solid == true and near(all[1].normal, {-1, 0}))
    assert(all[2].party.kind == "coin" and all[2].solid == false and all[2].party.is_body))"),
            "");
}

TEST(LuaMechanics, AControllerAppliesAnImpulseAndSetsItsSpin) {
  MatchFixture field(game_that_asks(
      "body:apply_impulse{3, 0} body:set_spin(body.spin + 30) body.slots.answer = body.velocity.x"));
  const Body hero = field.join({4, 3});
  field.input(hero, {.buttons = 1});
  field.run(2);
  EXPECT_EQ(hero.velocity(), (Vec2{3, 0}));
  EXPECT_EQ(hero.slot("answer"), 3);
  EXPECT_NEAR(hero.spin(), 60, 0.05);
  EXPECT_NEAR(hero.angle(), 1.5, 0.05);
}

TEST(LuaMechanics, AControllerDropsThroughALedgeButNotThroughTheFloor) {
  MatchFixture field(game_that_asks("body:drop_through()", true));
  const Body hero = field.join({1, 0.5});
  field.run(30);
  EXPECT_NEAR(hero.position().y, 0.5, 0.05);
  field.input(hero, {.buttons = 1});
  field.run(90);
  EXPECT_NEAR(hero.position().y, 3.5, 0.05);
}

TEST(LuaMechanics, AControllerKnowsWhenItClimbs) {
  MatchFixture field(game_that_asks("body.slots.answer = body.climbing and 1 or -1", true));
  const Body hero = field.join({4.5, 3.5});
  field.input(hero, {.buttons = 1});
  field.run(10);
  EXPECT_EQ(hero.slot("answer"), -1);
  field.input(hero, {.move = {0, -1}, .buttons = 1});
  field.run(10);
  EXPECT_EQ(hero.slot("answer"), 1);
}

TEST(LuaMechanics, AControllersWrongArgumentIsNamedWithItsLine) {
  for (const auto& [code, wanted] :
       Files{{"body:classes_at(3, 4)", "classes_at: argument 1 must be a Vec2"},
             {"body:classes_at{0 / 0, 1}", "classes_at: the point is not a number"},
             {"body:cast_ray{1, 1}", "cast_ray: argument 2 must be a Vec2"},
             {"body:cast_ray({1, 1}, {1, 5000})", "is over 1000 tiles long"},
             {"body:cast_ray({1, 1}, {1, 0 / 0})", "the ray is not made of numbers"},
             {"body:apply_impulse(5)", "apply_impulse: argument 1 must be a Vec2"},
             {"body:apply_impulse{1 / 0, 0}", "an impulse that is not a number"},
             {"body:set_spin{1, 0}", "set_spin: argument 1 must be a number"},
             {"body:set_spin(0 / 0)", "a spin that is not a number"},
             {"body.spin = 3", "set_spin"},
             {"body.tick = 3", "tick"},
             {"body.touching()", "with a colon"},
             {"local _ = body:surface().gripp", R"(unknown field "gripp"; did you mean "grip"?)"},
             {"local _ = body:cast_ray({4, 2}, {4, -5}).party.id", R"(StepParty: unknown field "id")"},
             {"for _ = 1, 60 do body:touching() end", "instructions"}}) {
    const std::string error = outcome_at({4, 3}, code);
    EXPECT_TRUE(error.starts_with("move.lua:3: ")) << error;
    EXPECT_TRUE(contains(error, wanted));
  }
}

/// Whether a hero who walks at a door gets through it, if its veto returns this expression. The hero's slot
/// `ticks` counts the ticks for which `dash` has been held. The buttons go down while it pushes at the door.
bool passes_door(const std::string& expression, Buttons buttons) {
  Files files = with_controller(R"(return { base = "top-down", slots = { "ticks" },
    drive = function(body) if body:held("dash") then body.slots.ticks = body.slots.ticks + 1 end end })");
  files["game.toml"] =
      replaced(files["game.toml"], "circle = 0.5", "circle = 0.5, veto = 'veto.lua'") +
      "kinds.door = { box = [1, 8], body = 'static' }\nbodies = [{ kind = 'door', at = [6, 8] }]";
  files["veto.lua"] = "return function(self, other)\nreturn " + expression + " end";
  MatchFixture field(game_of_files(files));
  const Body hero = field.join({4, 8});
  field.input(hero, {.move = {1, 0}});
  field.run(30);
  field.input(hero, {.move = {1, 0}, .buttons = buttons});
  field.run(40);
  return hero.position().x > 7;
}

TEST(LuaMechanics, AVetoReadsInputsAndSlots) {
  for (const std::string expression :
       {"self:held('dash') and not other:held('dash')", "self:pressed('dash') and not other:pressed('dash')",
        "self.input.buttons.dash and self.input.move.x == 1 and other.input.move.x == 0",
        "self.slots.ticks > 5 and other.slots.ticks == 0 and self.spin == 0"}) {
    EXPECT_TRUE(passes_door(expression, 1)) << expression;
    EXPECT_FALSE(passes_door(expression, 0)) << expression;
  }
}

TEST(LuaMechanics, AVetosMistakeIsNamedWithItsLine) {
  for (const auto& [expression, wanted] :
       Files{{"self:held('dahs')", R"(unknown button "dahs"; did you mean "dash"?)"},
             {"other.slots.tick", R"(unknown slot "tick"; did you mean "ticks"?)"},
             {"(function() self.slots.ticks = 1 end)()", "only a body's controller can set its slots"},
             {"self:touching()", R"(StepBody: unknown field "touching")"}}) {
    const std::string error = error_of([&text = expression] { passes_door(text, 0); });
    EXPECT_TRUE(error.starts_with("veto.lua:2: ")) << error;
    EXPECT_TRUE(contains(error, wanted));
  }
}

}  // namespace
}  // namespace tilewire::test
