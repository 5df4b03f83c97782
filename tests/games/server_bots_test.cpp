// The shipped modes' own bots play a round to its end.
#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

/// Returns the reason for which the first round ends, or "" if it does not within ten minutes.
std::string end_of_bots_round(const std::string& game, int bots, std::uint64_t seed) {
  std::optional<match::RoundResult> result;
  match::MatchState state(
      {.game = shipped_game(game), .mode = shipped_mode(game), .seed = seed, .bot_fill = bots + 1},
      {.on_result = [&](const match::RoundResult& ended) { result = ended; }});
  // Bots play only beside a person. This one stands still.
  state.join({});

  for (int tick = 0; !result && tick < 600 * ticks_per_second; ++tick) state.tick();
  testing::Test::RecordProperty(game + std::to_string(seed), static_cast<int>(number(state.world().tick())));
  return result ? result->status.reason : "";
}

TEST(ModeBots, DestroyAKingInTanks) {
  for (int seed = 1; seed <= 4; ++seed)
    EXPECT_EQ(end_of_bots_round("tanks", 2 * seed - 1, static_cast<std::uint64_t>(seed)), "king") << seed;
}

TEST(ModeBots, WinByCapturesInFlags) {
  for (int seed = 1; seed <= 3; ++seed)
    EXPECT_EQ(end_of_bots_round("flags", 2 * seed - 1, static_cast<std::uint64_t>(seed)), "captures") << seed;
}

}  // namespace
}  // namespace tilewire::test
