#include "brain.hpp"
#include "situation_of.hpp"
#include "tanks_tactics.hpp"

namespace tilewire::bot {
namespace {

class TanksBrain : public Brain {
 public:
  explicit TanksBrain(std::uint64_t seed) : tactics_(seed) {}

  Input think(const Client& client) override {
    if (!navigator_) navigator_.emplace(client);
    const std::optional<tactics::Situation> now = situation_of(client, *navigator_);
    return now ? tactics_.think(*now, text_in(client.values(), "defender")) : Input{};
  }

 private:
  tactics::TanksTactics tactics_;
  std::optional<Navigator> navigator_;
};

}  // namespace

std::unique_ptr<Brain> tanks_brain(std::uint64_t seed) { return std::make_unique<TanksBrain>(seed); }

}  // namespace tilewire::bot
