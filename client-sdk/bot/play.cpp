#include "brain.hpp"

namespace tilewire::bot {
namespace {

/// The flags brain plans over the whole map. On a larger map that would stall all the bots in the process.
constexpr float max_navigable_tiles = 32768;

/// A client is not told the mode's name, so each game is recognised by its values. Returns null for an
/// unknown game.
std::unique_ptr<Brain> brain_for(const Client& client, std::uint64_t seed) {
  const Rect map = client.level().bounds();
  if (client.values().contains("defender") && client.own_body()->kind == "tank") return tanks_brain(seed);
  if (client.values().contains("standoff") && map.width * map.height <= max_navigable_tiles)
    return flags_brain(seed);
  return nullptr;
}

class PlayBrain : public Brain {
 public:
  explicit PlayBrain(std::uint64_t seed) : seed_(seed), wanderer_(wanderer(seed)) {}

  Input think(const Client& client) override {
    if (!chosen_ && client.own_body() != nullptr) chosen_ = brain_for(client, seed_);
    return (chosen_ ? chosen_ : wanderer_)->think(client);
  }

 private:
  std::uint64_t seed_;
  std::unique_ptr<Brain> wanderer_;
  std::unique_ptr<Brain> chosen_;
};

}  // namespace

std::unique_ptr<Brain> play_brain(std::uint64_t seed) { return std::make_unique<PlayBrain>(seed); }

}  // namespace tilewire::bot
