// A match with no network, which logs its contact events and checks that every begin has its end.
#pragma once

#include <functional>
#include <set>

#include "match/game/match_state.hpp"
#include "support/games.hpp"

namespace tilewire::test {

/// Callbacks that a test sets, to act as a mode.
struct Hooks {
  std::function<void(Match&)> start{};
  std::function<void(Match&)> tick{};
  std::function<void(Match&, const Player&)> join{};
  std::function<void(Match&, const Body&)> spawn{};
  std::function<void(Match&, const Contact&)> begin{};
  std::function<void(Match&, const RayShot&)> ray{};
  std::function<void(Match&, const Player&, const Message&)> message{};
  std::function<void(Match&, const Body&, Removal)> remove{};
  std::function<void(Match&, const JointView&)> joint_break{};
};

/// The hooks must outlive the mode, and may be changed while it runs.
ModeDef mode_of(const Hooks& hooks);
ModeDef shipped_mode(const std::string& name);

struct Logged : Contact {
  std::int64_t tick = 0;
};

class MatchFixture {
 public:
  explicit MatchFixture(GamePtr game, std::uint64_t seed = 1);
  explicit MatchFixture(const std::string& toml, const Rows& rows = {}, const Extensions& extensions = {})
      : MatchFixture(game_of(toml, rows, extensions)) {}

  Match& match() { return state.match(); }
  Body join(Vec2 at, const std::string& team = "");
  Body tagged(std::int64_t tag) { return match().tagged(tag).value(); }
  /// Sets a body's input, which stays in effect until the next call.
  void input(const Body& body, const Input& input);
  void run(int ticks, const std::function<void()>& after_each = {});
  sim::PhysicsStats physics() const { return state.world().store().physics().stats(); }

  std::vector<Logged> logged(ContactPhase phase) const;
  std::vector<Logged> begins() const { return logged(ContactPhase::begin); }
  std::vector<Logged> ends() const { return logged(ContactPhase::end); }

  Hooks hooks;
  std::vector<Logged> log;
  std::set<sim::PairKey> open;
  std::vector<std::pair<BodyId, Removal>> removals;
  std::vector<match::RoundResult> results;
  match::MatchState state;

 private:
  void note(const match::AddressedEvent& addressed);
};

}  // namespace tilewire::test
