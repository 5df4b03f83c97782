// A new round behaves like the first, although it reuses the Box2D bodies that have not moved.
#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

constexpr const char* yard = R"(size = [200, 200]
  round = { result = 0.05 }
  kinds.ball = { circle = 0.5, contacts = ["coin"] }
  kinds.crate = { box = [1, 1] }
  kinds.post = { box = [1, 1], body = "static" }
  kinds.coin = { circle = 0.2, sensor = true, body = "static" }
  bodies = [{ kind = "ball", tag = 1, at = [2, 5], velocity = [6, 0] }, { kind = "coin", tag = 2, at = [4, 5] },
            { kind = "crate", tag = 3, at = [8, 5] }, { kind = "post", tag = 4, at = [10, 5] },
            { kind = "crate", tag = 5, at = [8, 15] }, { kind = "post", tag = 6, at = [12, 15] }])";

void start_next_round(MatchFixture& fixture) {
  const int round = fixture.match().status().round;
  fixture.match().end_round(Team::none);
  while (fixture.match().status().round == round) fixture.run(1);
}

TEST(Recycler, CratesThatTakeEachOthersPlacesKeepTheirContactWhenAFilterChanges) {
  MatchFixture fixture(yard);
  fixture.state.join({});
  fixture.run(1);
  std::vector<Body> crates;
  fixture.hooks.start = [&](Match& match) {
    const float step = match.status().round % 2 == 0 ? 1 : -1;
    crates = {match.spawn({.kind = "crate", .at = {50 + step * 0.5078125F, 50}}),
              match.spawn({.kind = "crate", .at = {50 - step * 0.5078125F, 50}})};
  };
  start_next_round(fixture);
  start_next_round(fixture);
  crates[0].set_group(1);
  crates[0].set_velocity({0.5F, 0});
  fixture.run(2);
  EXPECT_NEAR(crates[1].velocity().x, 0.25, 0.01);
}

TEST(Recycler, LaterRoundsHaveTheSameContactsAndMotionAsTheFirst) {
  MatchFixture fixture(yard);
  fixture.state.join({});
  fixture.run(1);
  std::vector<Vec2> first;
  for (std::size_t round = 1; round <= 3; ++round) {
    EXPECT_EQ(fixture.physics().awake_bodies, 3U);
    fixture.run(120);
    std::vector<Vec2> places;
    for (const Body& body : fixture.match().bodies()) places.push_back(body.position());
    if (round == 1) first = places;
    EXPECT_EQ(places, first);
    EXPECT_EQ(fixture.begins().size(), round);
    EXPECT_NEAR(fixture.tagged(3).position().x, 8.99, 0.03);

    // None of these changes may last into the next round.
    fixture.tagged(4).set_collides({"post"});
    fixture.tagged(5).set_type(BodyType::fixed);
    fixture.tagged(6).teleport({6, 5});
    start_next_round(fixture);
  }
}

TEST(Recycler, ABodyThatTheModeAddsDuringTheResetCollidesWithAReusedOne) {
  MatchFixture fixture(yard);
  fixture.state.join({});
  fixture.run(10);
  const Vec2 pad{50, 50};
  fixture.hooks.start = [&](Match& match) {
    match.spawn({.kind = "crate", .at = pad + Vec2{0.6F, 0}, .tag = 7});
    // This many removals make Box2D look for new pairs while the post's old body is waiting.
    for (int i = 0; i < 2100; ++i) match.remove(match.spawn({.kind = "coin", .at = {100, 100}}));
    match.spawn({.kind = "post", .at = pad});
  };
  for (int round = 0; round < 2; ++round) {
    fixture.match().spawn({.kind = "coin", .at = {100, 100}});
    start_next_round(fixture);
    fixture.run(60);
    EXPECT_GT(fixture.tagged(7).position().x, pad.x + 0.98F);
  }
}

}  // namespace
}  // namespace tilewire::test
