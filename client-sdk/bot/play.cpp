#include <utility>

#include "brain.hpp"

namespace tilewire::bot {
namespace {

/// A mode may set its values only after the round has started. So a game counts as unknown only after this
/// many snapshots of play.
constexpr std::uint64_t snapshots_to_recognise_a_game = 15;

/// A client is not told the mode's name, so each game is recognised by its values. Returns null for an
/// unknown game.
std::unique_ptr<Brain> brain_for(const Client& client, std::uint64_t seed) {
  if (client.values().contains("defender") && client.own_body()->kind == "tank") return tanks_brain(seed);
  if (client.values().contains("standoff")) return flags_brain(seed);
  return nullptr;
}

class PlayBrain : public Brain {
 public:
  PlayBrain(std::uint64_t seed, std::function<void(const std::string&)> on_cannot_play)
      : seed_(seed), on_cannot_play_(std::move(on_cannot_play)), wanderer_(wanderer(seed)) {}

  Input think(const Client& client) override {
    if (!chosen_ && client.own_body() != nullptr) chosen_ = brain_for(client, seed_);
    if (!chosen_ && on_cannot_play_) report_unknown_game(client);
    return (chosen_ ? chosen_ : wanderer_)->think(client);
  }

  void forget_world() override { chosen_.reset(); }

 private:
  void report_unknown_game(const Client& client) {
    const std::uint64_t snapshots = client.stats().snapshots;
    if (client.own_body() == nullptr || client.status().phase != Phase::playing)
      snapshots_before_play_ = snapshots;
    if (snapshots - snapshots_before_play_ >= snapshots_to_recognise_a_game)
      std::exchange(on_cannot_play_, nullptr)("it knows only tanks and flags");
  }

  std::uint64_t seed_;
  std::function<void(const std::string&)> on_cannot_play_;
  std::uint64_t snapshots_before_play_ = 0;
  std::unique_ptr<Brain> wanderer_;
  std::unique_ptr<Brain> chosen_;
};

}  // namespace

std::unique_ptr<Brain> play_brain(std::uint64_t seed,
                                  std::function<void(const std::string& why)> on_cannot_play) {
  return std::make_unique<PlayBrain>(seed, std::move(on_cannot_play));
}

}  // namespace tilewire::bot
