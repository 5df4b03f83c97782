// What the encoder writes by itself, Protocol Buffers and the decoders must read back.
#include "net/snapshot/snapshot_encoder.hpp"

#include "net/snapshot/exact_codec.hpp"
#include "sim/world.hpp"
#include "support/games.hpp"
#include "tilewire/v1/packet.pb.h"

namespace tilewire::test {
namespace {

class Encoding : public testing::Test {
 protected:
  static constexpr Tick now{std::int64_t{1} << 33};
  static constexpr std::size_t no_limit = 100'000;

  Encoding() { encoder.start(now, net::SnapshotFormat::dense); }

  v1::Snapshot parsed() const {
    std::string bytes;
    encoder.finish(bytes);
    v1::Snapshot snapshot;
    EXPECT_TRUE(snapshot.ParseFromString(bytes));
    EXPECT_EQ(snapshot.tick(), number(now));
    EXPECT_LE(bytes.size(), encoder.size() + 6);
    return snapshot;
  }

  sim::BodyProperties body(const std::string& kind, std::uint32_t id) const {
    sim::BodyProperties properties = sim::BodyProperties::of(def, def.kind_named(kind));
    properties.id = BodyId{id};
    properties.born = now - 1;
    return properties;
  }

  std::vector<net::PlainBody> plain_bodies(const v1::Snapshot& snapshot) const {
    std::vector<net::PlainBody> bodies;
    net::PlainRows::decode(snapshot.plain_bodies(), "body", [&](const net::PlainRows::Row& row) {
      bodies.push_back(net::decode_plain_row(row, def, now));
    });
    return bodies;
  }

  GamePtr game = game_of(R"(size = [60, 60]
    teams = ["red"]
    buttons = ["a", "b"]
    kinds.bullet = { circle = 0.1, values = { damage = 3 } }
    kinds.coin = { circle = 0.1, body = "static" })");
  const sim::WorldDef& def = game->def();
  net::SnapshotEncoder encoder;
};

TEST_F(Encoding, AnExactBodyWithEveryListFullComesBackTheSame) {
  sim::World world(game->compiled, {});
  sim::Body& full = world.store().add(body("bullet", 0x7FFFFFFF), {{-29000, 29000}, {-100, 100}, -90, 360});
  full.rollback = {.command = {-4096, 4096, 65536, 3},
                   .next_command = {100, {4096, -4096, 65536, 2}},
                   .knockback = {INT32_MIN, INT32_MAX, INT32_MAX},
                   .dropping = INT32_MAX,
                   .climbing = true};
  full.rollback.slots.fill(INT32_MIN);
  full.rollback.cooldowns.fill(INT32_MAX);
  full.rollback.passing.assign(sim::max_passing, BodyId{0x7FFFFFFF});
  std::string field;
  net::append_exact(full, net::SnapshotFormat::dense, false, field);
  EXPECT_FALSE(encoder.add_exact(field, field.size() - 1));
  ASSERT_TRUE(encoder.add_exact(field, field.size()));
  const v1::Snapshot snapshot = parsed();
  ASSERT_EQ(snapshot.exact_size(), 1);
  EXPECT_TRUE(net::decode(snapshot.exact(0), def) == sim::BodyStore::state_of(full, false));
}

TEST_F(Encoding, TheKeyframeOfTheProtocolsExampleHasItsNumbers) {
  encoder.start(now, net::SnapshotFormat::basic);
  encoder.add_keyframe(
      BodyId{3}, net::EncodedKeyframe({.tick = now - 2, .x = -512, .y = 256, .step_x = 410, .angle = 64}));
  const v1::Snapshot snapshot = parsed();
  EXPECT_EQ(std::vector(snapshot.keyframes().begin(), snapshot.keyframes().end()),
            (std::vector{3, 17, -512, 256, 64, 410, 0}));
}

TEST_F(Encoding, KeyframesComeBackTheSameInBothFormatsWhateverTheirIds) {
  const std::vector<std::pair<BodyId, net::Keyframe>> sent{
      {BodyId{0x7FFFFFFF}, {.tick = now, .x = 1}},
      {BodyId{1}, {.tick = now, .y = -1 << 24, .step_x = 8192}},
      {BodyId{2}, {.tick = now, .step_y = -1, .angle = -128}},
      {BodyId{0x40000003}, {.tick = now - 500, .turn = 7, .riding = BodyId{9}}}};
  for (const auto format : {net::SnapshotFormat::basic, net::SnapshotFormat::dense}) {
    encoder.start(now, format);
    for (const auto& [id, keyframe] : sent) encoder.add_keyframe(id, net::EncodedKeyframe(keyframe));
    std::vector<std::pair<BodyId, net::Keyframe>> received;
    net::decode_keyframes(parsed(), received);
    EXPECT_TRUE(received == sent);
  }
}

TEST_F(Encoding, ABulletOfARingTakesUnderSixBytesFromItsBirthToItsRemoval) {
  const net::KeyframeScale scale(def, net::SnapshotFormat::dense);
  std::vector<net::PlainBody> ring;
  for (std::uint32_t i = 0; i < 50; ++i) {
    const float angle = static_cast<float>(i) * 7.2F - 179;
    const net::PlainBody& bullet = ring.emplace_back(net::PlainBody{
        body("bullet", 70000 + i), scale.keyframe({{20, 30}, direction(angle) * 6, angle}, {}, now - 1)});
    ASSERT_TRUE(net::is_plain(bullet.properties, def, now));
    encoder.add_plain_body(net::plain_row(bullet.properties, bullet.keyframe.value(), def, now), no_limit);
    encoder.add_departure({BodyId{68000 + i}, now - 1, Removal::expired}, no_limit);
  }
  EXPECT_LT(encoder.size(), 6 * ring.size());
  const std::vector<net::PlainBody> bodies = plain_bodies(parsed());
  const std::vector<net::Departure> gone = net::decode_departures(parsed());
  ASSERT_EQ(bodies.size(), 50U);
  ASSERT_EQ(gone.size(), 50U);
  for (std::uint32_t i = 0; i < 50; ++i) {
    EXPECT_TRUE(bodies[i].properties == ring[i].properties && bodies[i].keyframe == ring[i].keyframe) << i;
    EXPECT_EQ(std::tuple(gone[i].id, gone[i].tick, gone[i].reason),
              std::tuple(BodyId{68000 + i}, now - 1, Removal::expired));
  }
}

TEST_F(Encoding, TheRowsOfTheProtocolsExampleAreTwoBullets) {
  v1::Snapshot snapshot;
  for (const int value : {169, 410, -512, 6, 1, 7, -410, 410, 64}) snapshot.add_plain_bodies(value);
  const std::vector<net::PlainBody> bodies = plain_bodies(snapshot);
  ASSERT_EQ(bodies.size(), 2U);
  EXPECT_TRUE(bodies[0].properties == body("bullet", 7) && bodies[1].properties == body("bullet", 8));
  EXPECT_TRUE(bodies[0].keyframe == (net::Keyframe{.tick = now, .x = -512, .step_x = 410}));
  EXPECT_TRUE(bodies[1].keyframe == (net::Keyframe{.tick = now, .x = -512, .step_y = 410, .angle = 64}));
}

TEST_F(Encoding, OnlyABodyThatARowDescribesWholeIsPlain) {
  sim::BodyProperties coin = body("coin", 5);
  coin.anchor = {3.25F, -7};
  coin.filter.team = Team{1};
  EXPECT_TRUE(net::is_plain(coin, def, now));
  const std::vector<std::function<void(sim::BodyProperties&)>> changes{
      [](auto& each) { each.tag = 0; },
      [](auto& each) { each.values["worth"] = 1.0; },
      [](auto& each) { each.teleports = 1; },
      [](auto& each) { each.filter.sensor = true; },
      [](auto& each) { each.frozen = true; },
      [](auto& each) { each.carrier = BodyId{1}; },
      [](auto& each) { each.anchor.x = 0.1F; },
      [](auto& each) { each.born = {}; },
      [](auto& each) { each.player = PlayerId{1}; }};
  for (const auto& change : changes) {
    sim::BodyProperties changed = coin;
    change(changed);
    EXPECT_FALSE(net::is_plain(changed, def, now)) << &change - changes.data();
  }
}

TEST_F(Encoding, MalformedRowsAreRefused) {
  using Column = net::PlainColumn;
  const std::vector<std::vector<int>> lists{{-1},
                                            {1 << Column::count},
                                            {3, 1},
                                            {1 << Column::id, -1},
                                            {1 << Column::kind, 2},
                                            {1 << Column::kind, -1},
                                            {1 << Column::team, 2},
                                            {1 << Column::type, 3},
                                            {1 << Column::x, 1 << 25},
                                            {1 << Column::keyframe_age, -1}};
  for (const std::vector<int>& list : lists) {
    v1::Snapshot snapshot;
    snapshot.mutable_plain_bodies()->Add(list.begin(), list.end());
    EXPECT_TRUE(contains(error_of([&] { plain_bodies(snapshot); }), "malformed")) << list.front();
  }
}

}  // namespace
}  // namespace tilewire::test
