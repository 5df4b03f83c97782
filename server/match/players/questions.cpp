#include "match/players/questions.hpp"

#include <fmt/core.h>

#include <utility>

#include "net/codec/game_event.hpp"
#include "net/codec/utf8.hpp"
#include "text.hpp"

namespace tilewire::match {

Message Questions::ask(PlayerId player, std::string_view question, const std::vector<std::string>& choices,
                       OnAnswer on_answer) {
  if (choices.empty() || choices.size() > max_choices)
    throw Error(fmt::format("ask: a question has from 1 to {} choices, not {}", max_choices, choices.size()));
  Message message{std::string(question_name), std::to_string(++last_id_)};
  const auto add_line = [&](std::string_view line) {
    if (!net::is_utf8(line) || text::has_control(line) || line.empty())
      throw Error("ask: the question and each choice must be one line of UTF-8 text");
    message.data.append("\n").append(line);
  };
  add_line(question);
  for (const std::string& choice : choices) add_line(choice);
  net::check_message(message);
  open_[player] = {last_id_, choices.size(), std::move(on_answer)};
  return message;
}

Message Questions::answer_for(PlayerId player, std::size_t choice) const {
  const auto found = open_.find(player);
  return {std::string(answer_name),
          fmt::format("{}\n{}", found != open_.end() ? found->second.id : 0, choice)};
}

void Questions::answer(PlayerId player, std::string_view data) {
  const auto found = open_.find(player);
  for (std::size_t choice = 0; found != open_.end() && choice < found->second.choices; ++choice) {
    if (answer_for(player, choice).data != data) continue;
    // The function may ask the next question.
    open_.extract(found).mapped().on_answer(choice);
    return;
  }
}

std::vector<PlayerId> Questions::take_back_all() {
  std::vector<PlayerId> players;
  for (const auto& [player, question] : std::exchange(open_, {})) players.push_back(player);
  return players;
}

}  // namespace tilewire::match
