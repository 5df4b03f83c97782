#include "brain.hpp"
#include "flags_tactics.hpp"
#include "situation_of.hpp"

namespace tilewire::bot {
namespace {

tactics::FlagState state_of(const BodyView& flag, const Client& client) {
  const BodyView* carrier = flag.carrier != BodyId::none ? client.body(flag.carrier) : nullptr;
  const Vec2 home{static_cast<float>(flag.number("home_x")), static_cast<float>(flag.number("home_y"))};
  return {.place = (carrier != nullptr ? *carrier : flag).bounds,
          .stand = Rect::around(home, {flag.bounds.width, flag.bounds.height}),
          .is_home = flag.text("state") == "home",
          .carrier = flag.carrier};
}

class FlagsBrain : public Brain {
 public:
  explicit FlagsBrain(std::uint64_t seed) : tactics_(seed) {}

  Input think(const Client& client) override {
    if (!navigator_) navigator_.emplace(client);
    const std::optional<tactics::Situation> now = situation_of(client, *navigator_);
    if (!now) return {};
    const BodyView* ours = nullptr;
    const BodyView* theirs = nullptr;
    for (const BodyView& body : client.bodies()) {
      if (body.kind == "flag" && !body.text("state").empty())
        (body.team == now->team ? ours : theirs) = &body;
    }
    if (ours == nullptr || theirs == nullptr) return {};
    return tactics_.think(*now, {state_of(*ours, client), state_of(*theirs, client),
                                 number_in(client.values(), "standoff") != 0});
  }

 private:
  tactics::FlagsTactics tactics_;
  std::optional<Navigator> navigator_;
};

}  // namespace

std::unique_ptr<Brain> flags_brain(std::uint64_t seed) { return std::make_unique<FlagsBrain>(seed); }

}  // namespace tilewire::bot
