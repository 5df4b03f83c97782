// How the keys of the mechanics are read from the game file and from Tiled, and who may join a game with
// them.
#include <fmt/core.h>

#include "support/rig.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::test {
namespace {

std::string game_with_hero(const std::string& keys, const std::string& more = "") {
  return fmt::format(R"(size = [20, 20]
    player = "hero"
    buttons = ["fire"]
    kinds.shot = {{ circle = 0.1 }}
    kinds.hero = {{ circle = 0.4, {} }}
    {})",
                     keys, more);
}

std::string weapon_with(const std::string& keys) {
  return fmt::format("weapons = [{{ button = 'fire', cooldown = 1, {} }}]", keys);
}

TEST(MechanicsKeys, AMistakeIsRefusedWithItsPlaceAndItsCause) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"surface = { sped = 2 }", R"(did you mean "speed")"},
      {"surface = { grip = -1 }", R"("grip" must be)"},
      {"surface = { push = [500, 0] }", "is over 120 tiles a second"},
      {"surface = 'ice'", "must be a table"},
      {"shoves = true", R"("shoves" has no effect)"},
      {"move = { type = 'top-down', drop_through = true }", "drop_through"},
      {"move = { type = 'top-down', recovery = -1 }", R"("recovery" must be)"},
      {weapon_with("ray = 5, count = 65"), "from 1 to 64"},
      {weapon_with("ray = 5, spread = 20"), R"(no effect unless "count" is 2 or more)"},
      {weapon_with("arc = 90"), R"("reach")"},
      {weapon_with("arc = 90, reach = 1, count = 2"), R"(has no effect beside "arc")"},
      {weapon_with("ray = 5, arc = 90, reach = 1"), "arc"},
      {weapon_with("ray = 5, knockback = -1"), R"("knockback" must be)"},
      {"joints = [{ type = 'hing' }]", R"(did you mean "hinge")"},
      {"joints = [{ type = 'rope' }]", R"(a rope needs "to" or "anchor")"},
      {"joints = [{ type = 'weld', limits = [0, 1] }]", R"("limits" has no effect on a weld)"},
      {"joints = [{ type = 'hinge', limits = [10, -10] }]", "the lower one first"},
      {"joints = [{ type = 'hinge', limits = [-180, 180] }]", "up to 350 degrees apart"},
      {"joints = [{ type = 'slider', axis = [0, 0] }]", "must be a direction"},
      {"joints = [{ type = 'hinge', to = 'post' }]", "post"},
      {"parts = [{ circle = 1 }]", R"("name")"},
      {"parts = [{ name = 'arm' }]", "needs a box, a circle or a polygon"},
      {"parts = [{ name = 'arm', circle = 1 }, { name = 'arm', circle = 2 }]", "the name of two parts"},
      {"parts = [{ name = 'arm', circle = 1, collides = ['wal'] }]", "wal"},
      {"line = { to = ['x'] }", R"("to")"}};
  for (const auto& [keys, cause] : mistakes) {
    const std::string error = error_of([&, wrong = keys] { game_of(game_with_hero(wrong)); });
    EXPECT_TRUE(contains(error, cause)) << keys;
    EXPECT_TRUE(contains(error, "game.toml:5")) << keys;
  }
}

TEST(MechanicsKeys, AJointMustEndAtAnotherBodyThatExists) {
  const auto refusal = [](const std::string& to) {
    return error_of([&] {
      game_of(game_with_hero(
          "mass = 1",
          fmt::format(
              "bodies = [{{ kind = 'shot', tag = 1, at = [1, 1], joints = [{{ type = 'weld', to = {} }}] }}]",
              to)));
    });
  };
  EXPECT_TRUE(contains(refusal("1"), "names the body itself"));
  EXPECT_TRUE(contains(refusal("2"), "the game starts with no body that has it"));
}

TEST(MechanicsKeys, AKeyThatWouldDoNothingGetsAWarning) {
  const auto warnings = [](const std::string& keys, const std::string& more = "") {
    std::string all;
    for (const GamePtr game = game_of(game_with_hero(keys, more)); const std::string& line : game->warnings)
      all += line;
    return all;
  };
  const std::string walker = "move = { type = 'top-down' }";
  EXPECT_TRUE(contains(warnings(walker, "kinds.ice = { circle = 1, surface = { grip = 0.1 } }"),
                       "set sensor = true"));
  EXPECT_TRUE(
      contains(warnings(walker, "kinds.vine = { circle = 1, sensor = true, surface = { climb = true } }"),
               "without a platformer"));
  EXPECT_TRUE(contains(warnings(weapon_with("ray = 5, ammo = 'shells'")), "the weapon is empty"));
  EXPECT_EQ(warnings(walker, "kinds.ice = { circle = 1, sensor = true, surface = { grip = 0.1 } }"), "");
}

/// A post with the id 1, and a ball with these properties.
GamePtr game_of_ball(int format, const std::string& properties) {
  const Scratch scratch;
  scratch.write("map.tmx", tmx(Rows(9, "........."), fmt::format(R"(<objectgroup name="things">
      <object id="1" name="pole" type="post" x="16" y="16" width="16" height="16"/>
      <object id="2" type="ball" x="48" y="16" width="16" height="16"><properties>{}</properties></object>
    </objectgroup>)",
                                                                 properties)));
  return content::load_game(scratch.write("game.toml", fmt::format(R"(format = {}
    map = "map.tmx"
    kinds.post = {{ body = "static" }}
    kinds.ball = {{}})",
                                                                   format)));
}

TEST(MechanicsKeys, ATiledObjectIsJoinedByAReferenceOrByAName) {
  for (const char* properties :
       {R"(<property name="joints.type" value="rope"/><property name="joints.to" type="object" value="1"/>)",
        R"(<property name="joints" value="[{ type = 'rope', to = 'pole' }]"/>)",
        R"(<property name="joints" type="class"><properties><property name="type" value="rope"/>
           <property name="to" type="object" value="1"/></properties></property>)"}) {
    MatchFixture game(game_of_ball(2, properties));
    const std::vector<JointView> joints = game.match().bodies("ball").at(0).joints();
    ASSERT_EQ(joints.size(), 1U) << properties;
    EXPECT_EQ(joints[0].type, JointType::rope);
    EXPECT_EQ(joints[0].to, game.match().bodies("post").at(0).id());
  }
}

TEST(MechanicsKeys, TiledPropertiesOfTheseNamesAreKeysOnlyUnderFormat2) {
  const std::string properties = R"(<property name="surface.grip" type="float" value="0.1"/>
    <property name="joints" value="{ type = 'hinge' }"/>
    <property name="parts" value="[{ name = 'lid', circle = 0.2 }]"/>)";
  for (const int format : {1, 2}) {
    const GamePtr game = game_of_ball(format, properties);
    const sim::Kind& ball = game->def().kinds[game->placements.at(1).kind];
    EXPECT_EQ(ball.material.surface.grip, format == 2 ? 0.1F : 1);
    EXPECT_EQ(ball.joints.size(), format == 2 ? 1U : 0U);
    EXPECT_EQ(ball.parts.size(), format == 2 ? 1U : 0U);
    EXPECT_TRUE(game->warnings.empty());
  }
}

/// Joins as a client that has none of these mechanics.
Remote& join_as_old_client(Rig& rig) {
  Remote& remote = rig.add();
  remote.line->tap_up = [](sdk::TransportEvent& sent) {
    v1::Frame frame;
    if (sent.type != sdk::TransportEvent::Type::frame || !frame.ParseFromString(sent.content) ||
        !frame.has_hello())
      return;
    frame.mutable_hello()->clear_simulation_version();
    sent.content = frame.SerializeAsString();
  };
  rig.run(1s);
  return remote;
}

TEST(MechanicsKeys, AnOldClientIsRefusedByNameOnlyForAKeyThatItCannotDoWithout) {
  const std::vector<std::pair<std::string, std::string>> games{
      {"surface = { grip = 0.5 }", "surface"},
      {"move = { type = 'top-down' }, shoves = true", "shoves"},
      {"move = { type = 'top-down', recovery = 1 }", "recovery"},
      {"joints = [{ type = 'hinge' }]", "joints"},
      {"parts = [{ name = 'arm', circle = 1 }]", "parts"},
      {weapon_with("ray = 5, count = 2"), "count"},
      {weapon_with("arc = 90, reach = 1"), "arc"},
      {weapon_with("ray = 5, knockback = 3"), ""},
      {"move = { type = 'top-down' }", ""}};
  for (const auto& [keys, needed] : games) {
    Rig rig(game_of(game_with_hero(keys)));
    const Remote& old = join_as_old_client(rig);
    EXPECT_EQ(old.reason(), needed.empty() ? "" : "wrong_version") << keys;
    if (needed.empty()) continue;
    EXPECT_TRUE(contains(old.client.ending().value().text, fmt::format(R"("{}" of "hero")", needed)));
    EXPECT_EQ(rig.join().client.state(), ClientState::playing);
  }
}

}  // namespace
}  // namespace tilewire::test
