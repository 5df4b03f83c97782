#include "support/match_fixture.hpp"

#include "modes.hpp"

#include <algorithm>

namespace tilewire::test {
namespace {

class HookedMode : public Mode {
 public:
  explicit HookedMode(const Hooks& hooks) : hooks_(&hooks) {}

  void on_start(Match& match) override { call(hooks_->start, match); }
  void on_tick(Match& match) override { call(hooks_->tick, match); }
  void on_join(Match& match, const Player& player) override { call(hooks_->join, match, player); }
  void on_spawn(Match& match, const Body& body) override { call(hooks_->spawn, match, body); }
  void on_contact_begin(Match& match, const Contact& contact) override {
    call(hooks_->begin, match, contact);
  }
  void on_ray(Match& match, const RayShot& shot) override { call(hooks_->ray, match, shot); }
  void on_joint_break(Match& match, const JointView& joint) override {
    call(hooks_->joint_break, match, joint);
  }
  void on_message(Match& match, const Player& player, const Message& message) override {
    call(hooks_->message, match, player, message);
  }
  void on_remove(Match& match, const Body& body, Removal why) override {
    call(hooks_->remove, match, body, why);
  }

 private:
  template <class Hook, class... Arguments>
  static void call(const Hook& hook, Arguments&... arguments) {
    if (hook) hook(arguments...);
  }

  const Hooks* hooks_;
};

}  // namespace

ModeDef mode_of(const Hooks& hooks) {
  return {"hooked", [&hooks](Settings& /*rules*/) { return std::make_unique<HookedMode>(hooks); }};
}

ModeDef shipped_mode(const std::string& name) {
  for (const ModeDef& mode : modes::shipped()) {
    if (mode.name == name) return mode;
  }
  throw Error("no shipped mode is named " + name);
}

MatchFixture::MatchFixture(GamePtr game, std::uint64_t seed)
    : state({.game = std::move(game), .mode = mode_of(hooks), .name = "table", .seed = seed},
            {.on_event = [this](const match::AddressedEvent& addressed) { note(addressed); },
             .on_removal = [this](BodyId id, Removal why) { removals.emplace_back(id, why); },
             .on_result = [this](const match::RoundResult& result) { results.push_back(result); }}) {}

void MatchFixture::note(const match::AddressedEvent& addressed) {
  const auto* event = std::get_if<sim::ContactEvent>(&addressed.event.content);
  if (event == nullptr) return;
  EXPECT_EQ(open.contains(event->touch.key), event->phase != ContactPhase::begin)
      << "a contact's events are out of order";
  if (event->phase == ContactPhase::begin) open.insert(event->touch.key);
  if (event->phase == ContactPhase::end) open.erase(event->touch.key);
  log.push_back({event->touch.contact(event->phase, state.world().def()), number(addressed.event.tick)});
}

Body MatchFixture::join(Vec2 at, const std::string& team) {
  const PlayerId id = state.join({.team = team.empty() ? Team::none : match().level().team(team), .at = at});
  return match().player(id).value().body().value();
}

void MatchFixture::input(const Body& body, const Input& input) {
  const PlayerId player = body.player().value().id();
  sim::Command command = sim::Command::from(input);
  command.pressed = command.held & ~state.roster().seats().at(player).input.command.held;
  state.roster().set_input(player, command);
}

void MatchFixture::run(int ticks, const std::function<void()>& after_each) {
  for (int i = 0; i < ticks; ++i) {
    state.tick();
    if (after_each) after_each();
  }
}

std::vector<Logged> MatchFixture::logged(ContactPhase phase) const {
  std::vector<Logged> found;
  std::ranges::copy_if(log, std::back_inserter(found),
                       [&](const Logged& entry) { return entry.phase == phase; });
  return found;
}

}  // namespace tilewire::test
