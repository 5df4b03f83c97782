#include <tilewire/server.hpp>

#include "dash.hpp"

class Coins : public tilewire::Mode {
 public:
  explicit Coins(tilewire::Settings& rules) : goal_(rules.integer("goal", 10, {1, 1000})) {}

  void on_start(tilewire::Match& match) override { drop_coin(match); }

  void on_contact_begin(tilewire::Match& match, const tilewire::Contact& contact) override {
    const auto pair = contact.between("hero", "coin");
    if (!pair) return;
    const tilewire::PlayerId finder = pair->first.player();
    match.remove(pair->second);
    match.add_score(finder, 1);
    if (match.player(finder)->score() >= goal_) match.end_round(finder, "coins");
    drop_coin(match);
  }

 private:
  static void drop_coin(tilewire::Match& match) {
    match.spawn({.kind = "coin", .at = match.free_place("coin", match.level().bounds())});
  }

  int goal_;
};

int main(int argc, char** argv) {
  return tilewire::server_main(argc, argv, {tilewire::mode<Coins>("coins")}, extensions());
}
