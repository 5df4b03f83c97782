// Attached bodies follow their carriers.
#include <algorithm>
#include <array>

#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

constexpr const char* chain_game =
    "size = [60, 10]\nkinds.link = { circle = 0.2, sensor = true, body = 'kinematic' }";

TEST(Attachments, NoLinkOfAChainLagsWhateverTheirAges) {
  const GamePtr game = game_of(chain_game);
  std::array<std::size_t, 4> order{0, 1, 2, 3};
  for (bool more = true; more; more = std::ranges::next_permutation(order).found) {
    MatchFixture fixture(game);
    for (std::size_t i = 0; i < order.size(); ++i) fixture.match().spawn({.kind = "link", .at = {9, 5}});
    const std::vector<Body> links = fixture.match().bodies();
    for (std::size_t i = 1; i < order.size(); ++i) links[order[i]].attach(links[order[i - 1]], {-1, 0});
    for (const float speed : {30.0F, -15.0F, 0.0F}) {
      links[order[0]].set_velocity({speed, 0});
      fixture.run(1);
      for (std::size_t i = 1; i < order.size(); ++i) {
        ASSERT_EQ(links[order[i]].position(), links[order[i - 1]].position() - (Vec2{1, 0}));
        ASSERT_EQ(links[order[i]].velocity(), (Vec2{speed, 0}));
      }
    }
  }
}

TEST(Attachments, RemovingALinkDetachesOnlyWhatItCarriesAndALoopIsRefused) {
  MatchFixture fixture(chain_game);
  for (int i = 0; i < 5; ++i) fixture.match().spawn({.kind = "link", .at = {9, 5}});
  const std::vector<Body> links = fixture.match().bodies();
  links[1].attach(links[0]);
  links[2].attach(links[1]);
  links[3].attach(links[1]);
  links[4].attach(links[3]);
  for (const Body& carrier : {links[0], links[4]})
    EXPECT_TRUE(contains(error_of([&] { links[0].attach(carrier); }), "cannot carry itself"));
  EXPECT_TRUE(contains(error_of([&] { links[4].attach(links[4]); }), "cannot carry itself"));
  fixture.match().remove(links[1]);
  EXPECT_FALSE(links[2].carrier());
  EXPECT_FALSE(links[3].carrier());
  EXPECT_EQ(links[4].carrier()->id(), links[3].id());
}

}  // namespace
}  // namespace tilewire::test
