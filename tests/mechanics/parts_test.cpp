// Bodies of several parts, and attachments that turn.
#include "support/rig.hpp"

namespace tilewire::test {
namespace {

constexpr const char* boss_game = R"(size = [30, 20]
  player = "hero"
  buttons = ["fire"]
  kinds.hero = { circle = 0.4, move = { type = "top-down" }, weapons = [{ button = "fire", ray = 20, cooldown = 1, hits = ["boss", "weakspot"] }] }
  kinds.pellet = { circle = 0.05, bullet = true, collides = ["boss", "shield"], removed_by = ["boss", "weakspot"] }
  kinds.flag = { box = [1, 0.2], sensor = true }
  bodies = [{ kind = "boss", tag = 1, at = [15, 10] }]

  [kinds.boss]
  circle = 1.2
  body = "kinematic"
  contacts = ["pellet"]
  parts = [
    { name = "weakspot", circle = 0.3, at = [-1.3, 0], sensor = true, contacts = ["pellet"] },
    { name = "shield", box = [0.2, 3], at = [2, 0], restitution = 1 },
  ])";

class Parts : public testing::Test {
 protected:
  /// Sends a pellet at the boss from a direction, and returns the parts of the boss that report it.
  std::vector<std::string> shoot_from(float degrees) {
    game.log.clear();
    game.match().spawn({.kind = "pellet",
                        .at = boss.position() + direction(degrees) * 6,
                        .velocity = direction(degrees) * -40});
    game.run(12);
    std::vector<std::string> parts;
    for (const Logged& contact : game.begins())
      parts.push_back(contact.between("boss", "pellet")->first.part());
    return parts;
  }

  using Names = std::vector<std::string>;
  MatchFixture game{boss_game};
  Body boss = game.tagged(1);
};

TEST_F(Parts, AContactNamesThePartAndThePartTurnsWithItsBody) {
  EXPECT_EQ(shoot_from(180), Names{"weakspot"});
  EXPECT_EQ(shoot_from(90), Names{""});
  boss.set_angle(-90);
  EXPECT_EQ(shoot_from(90), Names{"weakspot"});
  EXPECT_EQ(shoot_from(180), Names{""});
  EXPECT_TRUE(game.match().bodies("pellet").empty());
}

TEST_F(Parts, APartHasAFilterAndAMaterialOfItsOwn) {
  EXPECT_EQ(shoot_from(0), Names{});
  EXPECT_TRUE(near(game.match().bodies("pellet").at(0).velocity(), {40, 0}, 0.1));

  const Body front = game.join({20, 10});
  const Body back = game.join({10, 10});
  game.input(front, {.move = {-0.1F, 0}});
  game.input(back, {.move = {1, 0}});
  game.run(60);
  EXPECT_NEAR(back.position().x, 15 - 1.2 - 0.4, 0.03);
  game.run(300, [&] { ASSERT_GT(front.position().x, 17.45); });
}

TEST_F(Parts, RaysAndQueriesFindParts) {
  std::vector<RayShot> rays;
  game.hooks.ray = [&](Match&, const RayShot& shot) { rays.push_back(shot); };
  game.input(game.join({5, 10}), {.buttons = 1});
  game.run(1);
  EXPECT_EQ(rays.at(0).hit.value().part(), "weakspot");
  EXPECT_EQ(rays.at(0).hit.value().kind(), "boss");
  EXPECT_TRUE(near(rays.at(0).to, {13.4F, 10}, 0.01));
  EXPECT_EQ(game.match().cast_ray({25, 11}, {15, 11}).value().party.part(), "shield");
  EXPECT_EQ(game.match().overlapping({17, 11.4F}, 0.2F), std::vector{boss});
  EXPECT_TRUE(game.match().overlapping({16.5, 11.4F}, 0.1F).empty());
}

TEST_F(Parts, RemovingABodyEndsTheContactsOfAllItsParts) {
  MatchFixture wide(R"(size = [20, 20]
    kinds.zone = { box = [10, 10], sensor = true, contacts = ["crab", "claw"] }
    kinds.crab = { circle = 0.5, parts = [
      { name = "left", category = "claw", circle = 0.2, at = [0, -1] },
      { name = "right", category = "claw", circle = 0.2, at = [0, 1] }] }
    bodies = [{ kind = "zone", at = [10, 10] }, { kind = "crab", tag = 1, at = [10, 10] }])");
  wide.run(2);
  EXPECT_EQ(wide.begins().size(), 3U);
  wide.match().remove(wide.tagged(1));
  wide.run(1);
  EXPECT_EQ(wide.ends().size(), 3U);
}

TEST_F(Parts, ThePartsOfAPlatformerAreMirroredWhenItFacesLeft) {
  MatchFixture side(R"(size = [20, 5]
    gravity = [0, 20]
    player = "hero"
    kinds.hero = { box = [0.8, 1], move = { type = "platformer" }, parts = [{ name = "lance", box = [2, 0.1], at = [1.4, -0.2] }] })");
  const Body hero = side.join({10, 4.5});
  for (const float way : {1.0F, -1.0F}) {
    side.input(hero, {.move = {way, 0}});
    side.run(180);
    EXPECT_NEAR(hero.position().x, 10 + way * (10 - 2.4), 0.05);
    EXPECT_EQ(side.match()
                  .cast_ray({hero.position().x + way * 2, 0.5}, {hero.position().x + way * 2, 5})
                  ->party.part(),
              "lance");
  }
}

TEST_F(Parts, ASpawnHasRoomForSolidPartsAndAvoidsThoseOfOthers) {
  MatchFixture narrow(R"(size = [9, 1]
    gravity = [0, 20]
    player = "hero"
    kinds.hero = { box = [0.8, 1], move = { type = "platformer" }, parts = [{ name = "lance", box = [1, 0.1], at = [1, 0] }] }
    kinds.fog = { circle = 0.1, sensor = true, parts = [{ name = "rock", box = [4, 1] }] }
    bodies = [{ kind = "fog", at = [2, 0.5] }])");
  const Player player = narrow.match().player(narrow.state.join({})).value();
  for (int i = 0; i < 20; ++i) EXPECT_NEAR(player.spawn().position().x, 6.5, 1.01);
}

TEST_F(Parts, AnAttachedBodyTurnsWithItsCarrierOnlyIfAskedTo) {
  const Body turning = game.match().spawn({.kind = "flag", .angle = 10});
  const Body upright = game.match().spawn({.kind = "flag", .angle = 10});
  turning.attach(boss, {3, 0}, {.turns = true});
  upright.attach(boss, {3, 0});
  boss.set_spin(90);
  game.run(60);
  EXPECT_TRUE(near(turning.position(), {15, 13}, 0.02));
  EXPECT_NEAR(turning.angle(), 100, 0.3);
  EXPECT_TRUE(near(upright.position(), {18, 10}, 0.001));
  EXPECT_NEAR(upright.angle(), 10, 0.01);
}

TEST_F(Parts, AClientHearsWhichPartWasHitAndDrawsATurningAttachmentOnItsCarrier) {
  Rig rig(game_of(boss_game));
  Remote& remote = rig.join_at({5, 10}, bad_link());
  rig.run(1s);
  rig.match().spawn({.kind = "pellet", .at = {10, 10}, .velocity = {20, 0}});
  remote.client.set_input({.buttons = 1});
  rig.run(900ms);
  EXPECT_EQ(remote.heard<RayShot>().at(0).hit.value().part(), "weakspot");
  EXPECT_EQ(remote.heard<Contact>().at(0).between("boss", "pellet").value().first.part(), "weakspot");

  const Body carrier = rig.match().tagged(1).value();
  const Body flag = rig.match().spawn({.kind = "flag"});
  flag.attach(carrier, {3, 0}, {.turns = true});
  carrier.set_spin(120);
  rig.run(1s);
  remote.play = [&](Client& client) {
    const BodyView& drawn = *client.body(carrier.id());
    ASSERT_TRUE(near(client.body(flag.id())->position, drawn.position + direction(drawn.angle) * 3, 0.01));
  };
  rig.run(3s);
}

}  // namespace
}  // namespace tilewire::test
