// What a controller and a veto can ask, and named slots.
#include "support/rig.hpp"

namespace tilewire::test {
namespace {

using Question = std::function<void(DrivenBody&)>;
using Classes = std::vector<std::string_view>;

/// Runs the test's function in place of a controller's own code.
class Asker : public Controller {
 public:
  Asker(ControllerSetup& setup, const Question& question) : question_(&question) { setup.slot("charge"); }
  void drive(DrivenBody& body) const override {
    if (*question_) (*question_)(body);
  }

 private:
  const Question* question_;
};

class Senses : public testing::Test {
 protected:
  static constexpr Slot charge{0};

  GamePtr game_with(const std::string& keys) {
    Extensions extensions;
    extensions.controllers["asker"] = [this](ControllerSetup& setup) {
      return std::make_unique<Asker>(setup, question);
    };
    extensions.veto("door", [](const StepBody&, const StepBody& other, Vec2) {
      return other.held(1) && other.slot("charge") > 0;
    });
    return game_of(keys + R"(
      player = "hero"
      buttons = ["use"]
      tiles.wall = {}
      tiles.ledge = { one_way = true }
      tiles.river = { sensor = true }
      kinds.hero = { circle = 0.4, mass = 2, fixed_rotation = false, move = { type = "asker" }, values = { charge = 0 } }
      kinds.crate = { box = [1, 1], body = "static" }
      kinds.door = { box = [1, 1], body = "static", veto = "door" })",
                   {"..........", "..~~....#.", "..~~....#.", "....===.#.", "........#.", "##########"},
                   extensions);
  }

  void ask(MatchFixture& game, const Question& asked) {
    bool was_asked = false;
    question = [&](DrivenBody& body) {
      was_asked = true;
      asked(body);
    };
    game.run(1);
    question = nullptr;
    EXPECT_TRUE(was_asked);
  }

  Question question;
};

TEST_F(Senses, AControllerKnowsTheTickAndTheTiles) {
  MatchFixture game(game_with(""));
  game.join({1.8F, 1.5});
  game.run(7);
  const Tick before = game.match().tick();
  ask(game, [&](DrivenBody& body) {
    EXPECT_EQ(body.tick(), before + 1);
    EXPECT_EQ(body.classes_at({8.5, 2}), Classes{"wall"});
    EXPECT_EQ(body.classes_at(body.position()), Classes{});
    EXPECT_EQ(body.classes_at({-50, 1e9}), Classes{});
    EXPECT_EQ(body.classes_under(), Classes{"river"});
    EXPECT_TRUE(contains(error_of([&] { body.classes_at({NAN, 0}); }), "not a number"));
  });
}

TEST_F(Senses, ARayFindsTheFirstTileOrBodyThatTheBodyCollidesWith) {
  MatchFixture game(game_with(""));
  game.join({1, 1.5});
  const Body crate = game.match().spawn({.kind = "crate", .at = {1, 4}});
  ask(game, [&](DrivenBody& body) {
    const RayHit wall = body.cast_ray(body.position(), {20, 1.5}).value();
    EXPECT_EQ(wall.party.kind(), "wall");
    EXPECT_TRUE(near(wall.point, {8, 1.5}, 0.001));
    EXPECT_EQ(wall.normal, (Vec2{-1, 0}));
    EXPECT_EQ(body.cast_ray(body.position(), {1, 9}).value().party.id(), crate.id());
    EXPECT_FALSE(body.cast_ray(body.position(), {7, 1.5}).has_value());
    EXPECT_TRUE(contains(error_of([&] { body.cast_ray({}, {2000, 0}); }), "over 1000 tiles"));
  });
}

TEST_F(Senses, ABodyInACornerTouchesTheFloorAndTheWall) {
  MatchFixture game(game_with("gravity = [0, 20]"));
  game.join({7, 4.5});
  question = [](DrivenBody& body) { body.set_velocity({3, body.velocity().y}); };
  game.run(60);
  ask(game, [&](DrivenBody& body) {
    std::vector<Vec2> normals;
    for (const Touching& each : body.touching()) {
      EXPECT_EQ(each.party.kind(), "wall");
      EXPECT_TRUE(each.solid);
      normals.push_back(each.normal);
    }
    std::ranges::sort(normals, {}, &Vec2::x);
    ASSERT_EQ(normals.size(), 2U);
    EXPECT_TRUE(near(normals[0], {0, 1}, 0.01));
    EXPECT_TRUE(near(normals[1], {1, 0}, 0.01));
    EXPECT_EQ(body.classes_under(), Classes{"wall"});
  });
}

TEST_F(Senses, AControllerCanPushSpinAndDropItsBody) {
  MatchFixture flat(game_with(""));
  const Body hero = flat.join({1, 1});
  ask(flat, [](DrivenBody& body) {
    body.apply_impulse({4, 0});
    body.set_spin(90);
  });
  EXPECT_EQ(hero.velocity(), (Vec2{2, 0}));
  ask(flat, [](DrivenBody& body) { EXPECT_NEAR(body.spin(), 90, 0.01); });
  EXPECT_NEAR(hero.angle(), 3, 0.02);

  MatchFixture steep(game_with("gravity = [0, 20]"));
  const Body faller = steep.join({5.5, 2.5});
  steep.run(30);
  EXPECT_NEAR(faller.position().y, 2.6, 0.03);
  ask(steep, [](DrivenBody& body) { body.drop_through(); });
  steep.run(60);
  EXPECT_NEAR(faller.position().y, 4.6, 0.03);
}

TEST_F(Senses, AVetoReadsInputsAndSlots) {
  for (const auto& [buttons, amount] : {std::pair{1U, 1.0F}, {0U, 1.0F}, {1U, 0.0F}}) {
    MatchFixture game(game_with(""));
    const Body hero = game.join({1, 0.5});
    game.match().spawn({.kind = "door", .at = {3, 0.5}});
    game.input(hero, {.buttons = buttons});
    question = [stored = amount](DrivenBody& body) {
      body.set(charge, stored);
      body.set_velocity({5, 0});
    };
    game.run(60);
    EXPECT_EQ(hero.position().x > 4, buttons == 1 && amount > 0);
  }
}

TEST_F(Senses, AModeReadsANamedSlotAndSetsItThroughTheValueOfThatName) {
  MatchFixture game(game_with(""));
  const Body hero = game.join({1, 1});
  ask(game, [](DrivenBody& body) { body.set(charge, 2.5); });
  EXPECT_EQ(hero.slot("charge"), 2.5);
  EXPECT_EQ(hero.number("charge"), 2.5);
  hero.set("charge", 7.0);
  ask(game, [](DrivenBody& body) { EXPECT_EQ(body.get(charge), 7); });
  EXPECT_TRUE(contains(error_of([&] { hero.slot("chrage"); }), "charge"));
}

TEST_F(Senses, ANamedSlotCanBeTheAmmunitionOfAWeapon) {
  MatchFixture game(game_with(
      R"(kinds.mage = { circle = 0.4, move = { type = "asker" }, values = { charge = 3 }, weapons = [
    { button = "use", cooldown = 0.1, ray = 5, ammo = "charge" }] })"));
  int rays = 0;
  game.hooks.ray = [&](Match&, const RayShot&) { ++rays; };
  const Body mage = game.match().spawn({.kind = "mage", .at = {1, 1}});
  mage.steer({.buttons = 1});
  game.run(60);
  EXPECT_EQ(rays, 3);
  EXPECT_EQ(mage.slot("charge"), 0);
  ask(game, [](DrivenBody& body) { body.set(charge, 1); });
  game.run(60);
  EXPECT_EQ(rays, 4);
}

}  // namespace
}  // namespace tilewire::test
