// What a match finds through an index must be what a look at every body, timer or contact would find.
#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

constexpr const char* posts_game = "size = [200, 200]\nkinds.post = { box = [1, 1], body = 'static' }";

TEST(Lookups, BodiesStayInOrderAndATagFindsTheOldestWhileBodiesComeAndGo) {
  MatchFixture fixture(posts_game);
  Match& match = fixture.match();
  sim::Random random(3);
  std::vector<std::pair<BodyId, std::int64_t>> alive;
  for (int turn = 0; turn < 2000; ++turn) {
    const auto tag = static_cast<std::int64_t>(random.index(5));
    if (alive.empty() || random.chance(0.5)) {
      alive.emplace_back(match.spawn({.kind = "post", .at = {5, 5}, .tag = tag}).id(), tag);
    } else {
      const auto victim = alive.begin() + static_cast<std::ptrdiff_t>(random.index(alive.size()));
      match.remove(match.body(victim->first));
      ASSERT_FALSE(match.body(victim->first).exists());
      alive.erase(victim);
    }
    const auto oldest = std::ranges::find(alive, tag, &std::pair<BodyId, std::int64_t>::second);
    const std::optional<Body> found = match.tagged(tag);
    ASSERT_EQ(found ? found->id() : BodyId::none, oldest != alive.end() ? oldest->first : BodyId::none);
    if (turn % 50 != 0) continue;
    ASSERT_TRUE(
        std::ranges::equal(match.bodies(), alive, {}, &Body::id, &std::pair<BodyId, std::int64_t>::first));
  }
}

TEST(Lookups, ARepeatingTimerCanBeCancelledAfterItHasRunAndByItself) {
  MatchFixture fixture(posts_game);
  Match& match = fixture.match();
  int outside = 0;
  int inside = 0;
  const TimerId first = match.every(100ms, [&] { ++outside; });
  TimerId second{};
  second = match.every(100ms, [&] {
    if (++inside == 3) match.cancel(second);
  });
  fixture.run(13);
  match.cancel(first);
  match.cancel(first);
  fixture.run(60);
  EXPECT_EQ(outside, 2);
  EXPECT_EQ(inside, 3);
}

TEST(Lookups, ALongRayFindsTheNearestBodyAtAnyDistance) {
  MatchFixture fixture(posts_game);
  for (int at = 190; at > 3; at -= 3) {
    const Body post = fixture.match().spawn({.kind = "post", .at = Vec2{1, 1} * static_cast<float>(at)});
    ASSERT_EQ(fixture.match().cast_ray({1, 1}, {199, 199}).value().party.id(), post.id());
  }
}

}  // namespace
}  // namespace tilewire::test
