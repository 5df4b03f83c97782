// Time: the server's ticks, the client's clock, and inputs that come late or not at all.
#include "net/codec/input_codec.hpp"
#include "support/rig.hpp"
#include "support/wiretap.hpp"

namespace tilewire::test {
namespace {

GamePtr runway() {
  return game_of(
      "size = [4000, 9]\nplayer = 'hero'\nbuttons = ['use']\nkinds.hero = { circle = 0.5, move = { type = "
      "'top-down', speed = 6 } }");
}

/// How long it takes for a change of input to move the server's body.
Seconds answer_time(Rig& rig, Remote& remote) {
  const net::Time start = rig.now();
  const float heading = rig.body_of(remote).velocity().x > 0 ? -1 : 1;
  remote.client.set_input({.move = {heading, 0}});
  rig.run_until([&] { return rig.body_of(remote).velocity().x * heading > 0; }, 5s);
  return rig.now() - start;
}

std::uint64_t mispredictions_in(Seconds time, Rig& rig, Remote& remote) {
  const std::uint64_t before = remote.client.stats().mispredictions;
  rig.run(time);
  return remote.client.stats().mispredictions - before;
}

TEST(Clock, AnHourAtHalfLoadHasItsFullCountOfTicks) {
  Rig rig(runway());
  rig.tick_cost = net::Time(1s) / 120;
  rig.join();
  const Tick start = rig.match().tick();
  rig.run(1h);
  EXPECT_NEAR(static_cast<double>(rig.match().tick() - start), 216000, 1);
  EXPECT_EQ(rig.shard().counters().skipped_ticks.get(), 0U);
}

TEST(Clock, AfterAStallFiveTicksAreMadeUpAndClientsSettleWithinASecond) {
  Rig rig(runway());
  Remote& remote = rig.join_at({2000, 5}, link(150ms, 20ms));
  rig.run(5s);
  const Seconds usual = answer_time(rig, remote);
  const Tick before = rig.match().tick();
  rig.stall(5s);
  rig.run(5s + 2ms);
  EXPECT_LE(rig.match().tick() - before, 1 + 5 + 1);
  EXPECT_NEAR(static_cast<double>(rig.shard().counters().skipped_ticks.get()), 294, 2);
  rig.run(1s);
  EXPECT_LT(answer_time(rig, remote), usual + 100ms);
  remote.wander(1);
  EXPECT_EQ(mispredictions_in(10s, rig, remote), 0U);
}

TEST(Clock, InputsAreCountedLateWhenTheLinkGetsSlowerAndOnlyUntilTheClockHasFollowed) {
  Rig rig(
      game_of("size = [9, 9]\nplayer = 'hero'\nkinds.hero = { circle = 0.5, move = { type = 'top-down' } }"));
  Remote& remote = rig.join(link(50ms));
  const match::Counter& late = rig.shard().counters().late_inputs;
  rig.run(10s);
  EXPECT_EQ(late.get(), 0U);
  remote.line->set_quality(link(250ms));
  rig.run(5s);
  const std::uint64_t while_following = late.get();
  EXPECT_GT(while_following, 10U);
  rig.run(10s);
  EXPECT_EQ(late.get(), while_following);
}

TEST(Clock, AfterAFreezeInputsCountAgainWithinASecond) {
  Rig rig(runway());
  Remote& remote = rig.join_at({2000, 5}, link(150ms, 20ms));
  remote.client.set_input({.move = {1, 0}});
  rig.run(3s);
  remote.frozen = true;
  rig.run(300ms);
  EXPECT_EQ(rig.body_of(remote).velocity().x, 6);
  rig.run(200ms);
  EXPECT_EQ(rig.body_of(remote).velocity().x, 0);
  rig.run(2500ms);
  remote.frozen = false;
  EXPECT_LT(answer_time(rig, remote), 1s);
  rig.run(1s);
  remote.wander(1);
  EXPECT_EQ(mispredictions_in(10s, rig, remote), 0U);
}

TEST(Clock, ItFollowsALinkThatChanges) {
  Rig rig(runway());
  Remote& remote = rig.join_at({2000, 5}, link(20ms));
  for (const net::Time round_trip : {20ms, 400ms, 60ms, 160ms, 20ms}) {
    remote.line->set_quality(link(round_trip));
    remote.wander(1);
    rig.run(12s);
    EXPECT_EQ(mispredictions_in(5s, rig, remote), 0U);
    remote.play = nullptr;
    rig.run(1s);
    EXPECT_LT(answer_time(rig, remote), round_trip / 2 + 85ms);
    EXPECT_NEAR(remote.client.stats().round_trip.count(), net::to_seconds(round_trip), 0.04);
  }
}

TEST(Inputs, LostAndLatePacketsNeitherLoseAPressNorMakeOne) {
  Rig rig(runway());
  Remote& remote = rig.join({150ms, 100ms, 0.25, 0.1, 0.1}, {}, 144);
  rig.run(2s);
  int presses = 0;
  rig.hooks.tick = [&](Match&) { presses += rig.body_of(remote).pressed(1) ? 1 : 0; };
  sim::Random random(9);
  constexpr int taps = 1000;
  for (int tap = 0; tap < taps; ++tap) {
    remote.client.set_input({.buttons = 1});
    // Some are shorter than a frame, and some are held across an outage.
    remote.line->udp_blocked = tap % 50 == 10;
    rig.run(tap % 3 == 0 ? 0s : Seconds(random.between(0, remote.line->udp_blocked ? 0.45 : 0.1)));
    remote.client.set_input({});
    rig.run(Seconds(random.between(0.04, 0.1)));
  }
  rig.run(3s);
  EXPECT_EQ(presses, taps);
}

TEST(Inputs, SendingThemFasterOrOutOfRangeGainsNothing) {
  Rig rig(runway());
  Remote& remote = rig.add();
  Wiretap tap(*remote.line);
  rig.run(1s);
  remote.frozen = true;
  const Body body = rig.body_of(remote);
  body.teleport({10, 5});
  const Tick start = rig.match().tick();
  for (int round = 0; round < 120; ++round) {
    for (int extra = 0; extra < 10; ++extra) {
      const std::vector<net::TimedInput> inputs{
          {start + 10 + round * 10 + extra, {INT32_MAX, 0, -7, ~0U, ~0U}, {INT32_MAX, INT32_MIN}}};
      v1::Packet packet;
      net::encode(inputs, 1000, *packet.mutable_inputs());
      rig.shard().receive(tap.forge(packet), &remote.line->endpoint, rig.now());
    }
    rig.run(Seconds(1.0 / 60));
    EXPECT_LE(body.velocity().x, 6);
  }
  EXPECT_GT(body.position().x, 15);
  EXPECT_LE(body.position().x - 10, 0.1001 * static_cast<double>(rig.match().tick() - start));
  EXPECT_EQ(body.input().buttons, 1U);
}

TEST(Clock, PacketNumbersWrapAndABodyIdleForSeventyThousandTicksStillUpdates) {
  for (const net::PacketNumber first : {0xFFF0ULL, 0xFFFFFFF0ULL}) {
    Rig rig(game_of("size = [20, 9]\nkinds.ball = { circle = 1 }\nbodies = [{ kind = 'ball', tag = 1, at = "
                    "[5, 5] }]"),
            {.first_packet = first});
    Remote& remote = rig.join(bad_link());
    rig.run(Seconds(first < 0x10000 ? 70000.0 / 60 : 10));
    rig.match().tagged(1)->teleport({15, 5});
    rig.match().send({"still here"});
    rig.run(1s);
    EXPECT_EQ(remote.client.bodies()[0].position, (Vec2{15, 5}));
    EXPECT_EQ(remote.heard<Message>().size(), 1U);
    EXPECT_EQ(remote.client.stats().transport, Transport::udp);
    EXPECT_EQ(rig.shard().counters().baselines.get(), 1U);
  }
}

}  // namespace
}  // namespace tilewire::test
