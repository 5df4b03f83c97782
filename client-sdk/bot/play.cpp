#include "brain.hpp"

namespace tilewire::bot {
namespace {

/// A client is not told the mode's name, so each game is known by what it shows. Null for any other.
std::unique_ptr<Brain> brain_for(const Client& client, std::uint64_t seed) {
  if (client.values().contains("defender") && client.own_body()->kind == "tank") return tanks_brain(seed);
  if (client.values().contains("standoff")) return flags_brain(seed);
  return nullptr;
}

class Contender : public Brain {
 public:
  explicit Contender(std::uint64_t seed) : seed_(seed), wanderer_(wanderer(seed)) {}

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

std::unique_ptr<Brain> contender(std::uint64_t seed) { return std::make_unique<Contender>(seed); }

}  // namespace tilewire::bot
