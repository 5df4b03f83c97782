// tilewire-trial siege SECONDS | soak SECONDS | crowd PORT COUNT SEED | tape GAME SECONDS FILE RIVALS
//              | play < TAPE | any command of tilewire-server
#include <iostream>
#include <thread>

#include "tilewire/server.hpp"
#include "trial/tape.hpp"
#include "trial/trial.hpp"

namespace tilewire::test {
namespace {

/// Sends everybody a numbered message every few ticks. The message "hang" makes it never return.
/// The rule `hang` does the same to its constructor.
class Counting : public Mode {
 public:
  explicit Counting(Settings& rules) {
    while (rules.flag("hang", false)) std::this_thread::sleep_for(std::chrono::hours(1));
  }

 private:
  void on_tick(Match& match) override {
    if (number(match.tick()) % 6 == 0) match.send({std::to_string(++sent_)});
  }

  void on_message(Match& /*match*/, const Player& /*player*/, const Message& message) override {
    while (message.name == "hang") std::this_thread::sleep_for(std::chrono::hours(1));
  }

  std::int64_t sent_ = 0;
};

/// Sends each message back, and keeps the size of its data as a value of the match.
class Echo : public Mode {
  void on_message(Match& match, const Player& player, const Message& message) override {
    match.set(message.name, static_cast<double>(message.data.size()));
    player.send(message);
  }
};

}  // namespace
}  // namespace tilewire::test

int main(int argc, char** argv) {
  using namespace tilewire;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 2 && words[0] == "siege") return test::run_siege(Seconds(std::stod(words[1]))) ? 0 : 1;
  if (words.size() == 2 && words[0] == "soak") return test::run_soak(Seconds(std::stod(words[1]))) ? 0 : 1;
  if (words.size() == 5 && words[0] == "tape")
    return test::make_tape(words[1], Seconds(std::stod(words[2])), words[3], std::stoull(words[4])) ? 0 : 1;
  if (words.size() == 1 && words[0] == "play") return test::play_tape(std::cin) ? 0 : 1;
  if (words.size() == 4 && words[0] == "crowd")
    test::run_crowd(std::stoi(words[1]), std::stoi(words[2]), std::stoull(words[3]));
  return server_main(argc, argv, {mode<test::Counting>("counting"), mode<test::Echo>("echo")});
}
