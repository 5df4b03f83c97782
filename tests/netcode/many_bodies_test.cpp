// Thousands of bodies reach a client: the workloads of the benchmark, in virtual time.
#include "../../bench/workloads/accuracy.hpp"
#include "../../bench/workloads/modes.hpp"
#include "support/wiretap.hpp"

namespace tilewire::test {
namespace {

using workloads::Accuracy;

template <class Rules>
class Workload {
 public:
  explicit Workload(Rules rules, const match::Limits& limits = {})
      : rig(game_of(Rules::game), {.limits = limits}), rules_(std::move(rules)) {
    rig.hooks.start = [this](Match& match) { rules_.on_start(match); };
    rig.hooks.join = [this](Match& match, const Player& player) { rules_.on_join(match, player); };
    rig.hooks.tick = [this](Match& match) {
      rules_.on_tick(match);
      accuracy_.record(match, Rules::measured_kind);
    };
  }

  /// Looks at every tenth frame of one client, for the bodies within `range`.
  Accuracy::Result measure(Remote& remote, float range) {
    remote.wander(1);
    rig.run(4s);
    const std::uint64_t bytes_before = remote.client.stats().bytes_in;
    for (int i = 0; i < 12; ++i) {
      rig.run(1s / 6.0);
      accuracy_.sample(remote.client);
    }
    bytes_per_second = (remote.client.stats().bytes_in - bytes_before) / 2;
    rig.run(500ms);
    return accuracy_.result(range);
  }

  std::uint64_t waiting_bodies() { return rig.shard().counters().waiting_bodies.get(); }

  Rig rig;
  std::uint64_t bytes_per_second = 0;

 private:
  Rules rules_;
  Accuracy accuracy_;
};

TEST(BulletHell, EveryBulletIsDrawnWhereItIsForUnderThirtyKilobytesASecond) {
  for (const net::LinkQuality& quality : {link(60ms), link(60ms, 10ms, 0.03)}) {
    Workload hell(workloads::BulletHell{});
    Remote& remote = hell.rig.join(quality);
    const Accuracy::Result result = hell.measure(remote, 15);
    EXPECT_GT(result.expected, 2000U);
    EXPECT_LT(result.undrawn_share(), 0.001);
    EXPECT_LT(result.error(1), 0.1);
    EXPECT_LT(hell.bytes_per_second, 30'000U);
    EXPECT_GT(remote.client.bodies().size(), 1900U);
    EXPECT_EQ(hell.waiting_bodies(), 0U);
  }
}

TEST(BulletHell, AClientOfTheBasicFormatGetsOnePacketOfOldFieldsAndItsBodiesWait) {
  Workload hell(workloads::BulletHell{});
  Remote& remote = hell.rig.add(link(60ms));
  const Wiretap tap(*remote.line, net::SnapshotFormat::basic);
  hell.rig.run(4s);
  EXPECT_TRUE(tap.continuations.empty());
  EXPECT_GT(tap.snapshots.size(), 100U);
  for (const v1::Snapshot& snapshot : tap.snapshots)
    ASSERT_TRUE(snapshot.plain_bodies().empty() && snapshot.removals().empty() &&
                snapshot.short_keyframes().empty() && snapshot.waiting() == 0);
  EXPECT_GT(remote.client.bodies().size(), 300U);
  EXPECT_GT(hell.waiting_bodies(), 1000U);
}

TEST(BulletHell, ABulletNearThePlayerIsDrawnAtThePredictedTimeWithoutBeingSentAgain) {
  Rig rig(game_of(workloads::BulletHell::game));
  Remote& remote = rig.add(link(200ms));
  const Wiretap tap(*remote.line);
  rig.run(2s);
  rig.body_of(remote).teleport({30, 30});
  const Body bullet = rig.match().spawn({.kind = "bullet", .at = {12, 30.6F}, .velocity = {6, 0}});
  const Tick born = rig.match().tick();
  rig.run(300ms);
  const std::size_t known_from = tap.snapshots.size();
  ASSERT_TRUE(rig.run_until([&] { return remote.client.body(bullet.id())->position.x >= 30; }, 3s));
  EXPECT_NEAR(static_cast<double>(remote.client.tick() - born), 3 * ticks_per_second, 2);
  for (std::size_t i = known_from; i < tap.snapshots.size(); ++i) {
    const v1::Snapshot& snapshot = tap.snapshots[i];
    ASSERT_TRUE(snapshot.short_keyframes().empty() && snapshot.plain_bodies().empty() &&
                snapshot.exact_size() == 1);
  }
}

TEST(Horde, AThousandEnemiesAreAllDrawnNearWhereTheyAreOnUdpAndOnTcp) {
  for (const Transport transport : {Transport::automatic, Transport::tcp}) {
    Workload horde(workloads::Horde(1000));
    Remote& remote = horde.rig.join(link(60ms), {.transport = transport});
    const Accuracy::Result result = horde.measure(remote, 100);
    EXPECT_GT(result.expected, 11'000U);
    EXPECT_EQ(result.undrawn, 0U);
    EXPECT_LT(result.error(0.95), 0.15);
  }
}

TEST(Horde, WithinALowRateWhatIsNearComesFirstAndBothEndsShowThatBodiesWait) {
  Workload horde(workloads::Horde(0), {.send_rate = 50'000});
  Rig& rig = horde.rig;
  rig.hooks.tick = nullptr;
  Remote& remote = rig.join_at({1, 1}, link(60ms));
  std::vector<Body> enemies;
  for (int i = 0; i < 2500; ++i)
    enemies.push_back(rig.match().spawn(
        {.kind = "enemy",
         .at =
             Vec2{static_cast<float>(i % 50), std::floor(static_cast<float>(i) / 50)} * 1.1F + Vec2{4, 4}}));
  std::map<std::int64_t, std::vector<Vec2>> truth;
  rig.hooks.tick = [&](Match& match) {
    for (const Body& enemy : enemies) {
      enemy.steer({.move = direction(static_cast<float>(number(match.tick()) * 4))});
      truth[number(match.tick())].push_back(enemy.position());
    }
  };
  rig.run(2s);
  const std::uint64_t bytes_before = remote.client.stats().bytes_in;
  rig.run(1s);
  EXPECT_NEAR(static_cast<double>(remote.client.stats().bytes_in - bytes_before), 50'000, 2000);
  EXPECT_GT(remote.client.stats().waiting_bodies, 500U);
  EXPECT_GT(horde.waiting_bodies(), 30 * 500U);

  const std::vector<Vec2>& places = truth.at(number(rig.match().tick()) - 3);
  std::array<float, 2> errors{};
  for (std::size_t i = 0; i < enemies.size(); ++i) {
    const bool is_near = i % 50 < 12 && i / 50 < 12;
    const bool is_far = i % 50 >= 38 && i / 50 >= 38;
    if (is_near || is_far)
      errors[is_far ? 1 : 0] += length(remote.client.body(enemies[i].id())->server_position - places[i]);
  }
  EXPECT_LT(errors[0], errors[1] * 0.7);
}

TEST(Horde, TheServerSendsLessWhileTheLinkLosesMuch) {
  Workload horde(workloads::Horde(1500));
  Remote& remote = horde.rig.join(link(60ms));
  remote.wander(1);
  const auto bytes_sent_in_a_second = [&] {
    const std::uint64_t before = horde.rig.shard().counters().bytes_out.get();
    horde.rig.run(1s);
    return horde.rig.shard().counters().bytes_out.get() - before;
  };
  horde.rig.hooks.tick = [](Match& match) {
    for (const Body& enemy : match.bodies("enemy"))
      enemy.steer({.move = direction(static_cast<float>(number(match.tick()) * 4))});
  };
  horde.rig.run(1s);
  EXPECT_GT(bytes_sent_in_a_second(), 100'000U);
  remote.line->down.set_quality({30ms, {}, 0.4});
  horde.rig.run(3s);
  EXPECT_LT(bytes_sent_in_a_second(), 37'000U);
}

}  // namespace
}  // namespace tilewire::test
