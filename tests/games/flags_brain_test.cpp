#include <algorithm>
#include <utility>

#include "brain.hpp"
#include "flags.hpp"
#include "support/rig.hpp"

namespace tilewire::test {
namespace {

void add_bot(Rig& rig, std::uint64_t seed, net::LinkQuality quality = {}) {
  rig.join(quality).play = [brain = std::shared_ptr(bot::play_brain(seed)),
                            thought = Tick{}](Client& own) mutable {
    if (std::exchange(thought, own.tick()) != own.tick()) own.set_input(brain->think(own));
  };
}

/// Measures the longest that a runner stays within two tiles of one spot. To wait at a stand while the own
/// team has the enemy's flag is part of the game, and does not count.
class StuckWatch {
 public:
  void look(const Match& match) {
    for (const Body& runner : match.bodies("runner")) {
      Stay& stay = stays_[runner.id()];
      if (length(runner.position() - stay.spot) > 2 || match.status().phase != Phase::playing ||
          waits(match, runner))
        stay = {runner.position(), match.tick()};
      const double seconds = static_cast<double>(match.tick() - stay.since) / match.level().tick_rate();
      if (seconds > longest) std::tie(longest, where) = std::pair{seconds, stay.spot};
    }
  }

  double longest = 0;
  Vec2 where;

 private:
  struct Stay {
    Vec2 spot{};
    Tick since{};
  };

  static bool waits(const Match& match, const Body& runner) {
    bool at_stand = false;
    bool carrying = false;
    for (const Body& flag : match.bodies("flag")) {
      const Vec2 stand{static_cast<float>(flag.number("home_x")), static_cast<float>(flag.number("home_y"))};
      at_stand = at_stand || length(runner.position() - stand) < 2;
      carrying = carrying || (flag.team() != runner.team() && flag.carrier());
    }
    return at_stand && carrying;
  }

  std::map<BodyId, Stay> stays_;
};

void expect_a_win_by_captures(Rig& rig, Seconds limit) {
  StuckWatch watch;
  for (Seconds played{}; rig.results.empty() && played < limit; played += 200ms) {
    rig.run(200ms);
    watch.look(rig.match());
  }
  EXPECT_LT(watch.longest, 5) << "a bot was stuck at " << watch.where;
  ASSERT_EQ(rig.results.size(), 1U) << testing::PrintToString(rig.match().status().scores);
  const Status& status = rig.results.front().status;
  EXPECT_EQ(status.reason, "captures");
  EXPECT_GE(status.score(status.winning_team), 3);
  testing::Test::RecordProperty("ticks", static_cast<int>(number(rig.results.front().tick)));
  testing::Test::RecordProperty("scores", testing::PrintToString(status.scores));
  testing::Test::RecordProperty("longest_stay", std::to_string(watch.longest));
}

class FlagsBots : public testing::TestWithParam<std::uint64_t> {};

TEST_P(FlagsBots, FinishARoundByCapturesAndNoneStaysStuck) {
  const std::uint64_t seed = GetParam();
  Rig rig(shipped_game("flags"), {.mode = mode<modes::Flags>("flags"), .seed = seed});
  // One, two and three a side, and half of the rounds over a bad link.
  for (std::uint64_t i = 0; i < 2 * (1 + seed % 3); ++i)
    add_bot(rig, seed * 100 + i, seed % 2 == 0 ? bad_link() : link(30ms));
  expect_a_win_by_captures(rig, 590s);
}

INSTANTIATE_TEST_SUITE_P(Seeds, FlagsBots, testing::Range<std::uint64_t>(1, 11));

// The way there needs a slope, a double jump over a wall and a spring. The way back needs the ledge.
TEST(FlagsBrain, FindsItsWayOverAMapThatItHasNeverSeen) {
  const GamePtr game = game_of(R"(
    teams = ["red", "blue"]
    player = "runner"
    gravity = [0, 30]
    tiles = { wall = {}, ledge = { one_way = true }, spring = { spring = [0, -25] } }
    spawns = [{ at = [1.5, 11.4] }]
    bodies = [{ kind = "flag", team = "red", at = [1.5, 11.5] }, { kind = "flag", team = "blue", at = [26.5, 3.5] }]
    kinds.flag = { box = [1, 1], collides = ["wall"] }
    [kinds.runner]
    box = [0.8, 1]
    move = { type = "platformer", max_speed = 6, acceleration = 50, drag = 50, jump_speed = 12 })",
                               {"                            ",  //
                                "                            ",  //
                                "                            ",  //
                                "                            ",  //
                                "                        ####",  //
                                "                        ####",  //
                                "          #             ####",  //
                                "          #             ####",  //
                                "          #             ####",  //
                                "          #==           ####",  //
                                "     /#####             ####",  //
                                "    /######             ####",  //
                                "######################^#####"});
  Rig rig(game, {.mode = mode<modes::Flags>("flags")});
  add_bot(rig, 1);
  expect_a_win_by_captures(rig, 60s);
}

}  // namespace
}  // namespace tilewire::test
