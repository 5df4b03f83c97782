// A large world arrives in parts, so that a client can show progress.
#include <set>

#include "net/crypto/crypto.hpp"
#include "presentation/stage.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::test {
namespace {

/// A game whose world is about 300 kB, and which no client has cached.
GamePtr noisy_game(const Stage& stage, const std::string& noise = net::random_bytes(300'000)) {
  stage.scratch.write("noise.wav", wave(noise));
  return stage.game("sounds = { noise = 'noise.wav' }");
}

TEST(WorldParts, ProgressRisesWithEachPartAndTheWorldIsWhole) {
  const std::string noise = net::random_bytes(300'000);
  Rig rig(noisy_game(Stage(), noise));
  Remote& remote = rig.add();
  std::set<int> percents;
  remote.line->tap_in = [&](const auto&) {
    percents.insert(static_cast<int>(100 * remote.client.load_progress()));
  };
  ASSERT_TRUE(rig.run_until([&] { return remote.client.ready(); }, 5s));
  remote.line->tap_in = nullptr;
  EXPECT_EQ(percents, (std::set{0, 21, 43, 65, 87, 100}));
  EXPECT_EQ(Art(remote.client).sounds().at(0).bytes, wave(noise));
}

TEST(WorldParts, AClientRefusesPartsThatDoNotFitTheirTotal) {
  const std::vector<std::pair<std::string, std::uint32_t>> cases{
      {"", 300'000}, {"abc", 3}, {"abc", 0}, {"abc", net::max_server_frame_bytes + 1}};
  Rig rig(noisy_game(Stage()));
  for (const auto& [packed, total_size] : cases) {
    v1::Frame part;
    part.mutable_world_part()->set_packed(packed);
    part.mutable_world_part()->set_total_size(total_size);
    Remote& remote = rig.add();
    remote.line->tap_down = [&](sdk::TransportEvent& arrival) {
      if (arrival.type == sdk::TransportEvent::Type::frame) arrival.content = part.SerializeAsString();
    };
    rig.run(1s);
    remote.line->tap_down = nullptr;
    EXPECT_TRUE(contains(remote.client.ending().value_or(Ending{}).text, "part of the world")) << total_size;
  }
}

}  // namespace
}  // namespace tilewire::test
