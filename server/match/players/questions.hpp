// The questions that a mode has asked players. They and their answers travel as ordinary messages, which
// docs/protocol.md describes.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tilewire/status.hpp"

namespace tilewire::match {

class Questions {
 public:
  static constexpr std::string_view question_name = "tilewire.ask";
  static constexpr std::string_view answer_name = "tilewire.answer";
  static constexpr std::size_t max_choices = 8;

  using OnAnswer = std::function<void(std::size_t choice)>;

  /// Replaces the player's open question, and returns the message to send. Throws an `Error` if the texts do
  /// not fit one.
  Message ask(PlayerId player, std::string_view question, const std::vector<std::string>& choices,
              OnAnswer on_answer);
  /// Calls the function of the player's open question, if `data` answers that.
  void answer(PlayerId player, std::string_view data);
  /// What the player's client would send for a choice. It answers nothing if no question is open.
  Message answer_for(PlayerId player, std::size_t choice) const;
  void forget(PlayerId player) { open_.erase(player); }
  /// Forgets all questions, and returns the players who had one.
  std::vector<PlayerId> take_back_all();

 private:
  struct Question {
    std::uint64_t id = 0;
    std::size_t choices = 0;
    OnAnswer on_answer{};
  };

  std::map<PlayerId, Question> open_;
  std::uint64_t last_id_ = 0;
};

}  // namespace tilewire::match
