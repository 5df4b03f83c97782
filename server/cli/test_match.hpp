// The match that one of a game's tests runs in, and the object `t` through which the test drives it.
#pragma once

#include <memory>
#include <vector>

#include "cli/commands.hpp"
#include "cli/scripted_inputs.hpp"
#include "match/game/match_state.hpp"
#include "script/runtime.hpp"

namespace tilewire::cli {

class TestMatch {
 public:
  /// The most ticks that one test may step, so that a test that waits for something in vain still ends.
  static constexpr std::int64_t max_ticks = 1'000'000;

  /// What the rules have sent to clients.
  struct Sent {
    Message message{};
    PlayerId player{};
    Team team{};
  };

  TestMatch(const LoadedGame& loaded, std::uint64_t seed, const lua::Runtime::Print& print);

  /// If the rules are in Lua, this is their own, so a test sees `match.state` and `match.rules`.
  lua::Runtime& runtime() { return *runtime_; }
  /// Pushes `t`.
  void push_tester(lua::Call call);

  Match& match() { return state_.match(); }
  /// Returns nothing if the rules refuse the player.
  std::optional<Player> join(match::PlayerJoin player);
  void leave(const Player& player);
  void set_input(const Player& player, const Input& input);
  void send(const Player& player, const Message& message);
  /// Returns the text that is relayed, if any.
  std::optional<std::string> chat(const Player& player, std::string_view text, bool to_team);
  void answer(const Player& player, std::size_t choice) {
    send(player, state_.questions().answer_for(player.id(), choice));
  }
  void send_as_admin(const Message& message);
  void step();
  const std::vector<Sent>& messages() const { return messages_; }
  const std::vector<std::string>& announcements() const { return announcements_; }

 private:
  void note(const match::AddressedEvent& addressed);

  std::vector<Sent> messages_;
  std::vector<std::string> announcements_;
  std::optional<std::string> relayed_;
  ScriptedInputs inputs_;
  match::MatchState state_;
  std::shared_ptr<lua::Runtime> runtime_;
};

}  // namespace tilewire::cli
