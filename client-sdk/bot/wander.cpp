#include <random>

#include "brain.hpp"

namespace tilewire::bot {
namespace {

constexpr std::uint64_t ticks_between_changes = 30;

class Wanderer : public Brain {
 public:
  explicit Wanderer(std::uint64_t seed) : random_(seed) { turn(); }

  Input think(const Client& client) override {
    if (changes()) turn();
    for (std::size_t i = 0; i < client.level().buttons().size(); ++i) {
      if (changes()) input_.buttons ^= Buttons{1} << i;
    }
    return input_;
  }

 private:
  bool changes() { return random_() % ticks_between_changes == 0; }
  void turn() { input_.move = direction(static_cast<float>(random_() % 36000) / 100); }

  std::mt19937_64 random_;
  Input input_;
};

}  // namespace

std::unique_ptr<Brain> wanderer(std::uint64_t seed) { return std::make_unique<Wanderer>(seed); }

}  // namespace tilewire::bot
