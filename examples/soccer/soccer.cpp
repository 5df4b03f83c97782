#include <tilewire/server.hpp>

using namespace tilewire;

class Soccer : public Mode {
 public:
  explicit Soccer(Settings& rules) : goals_(rules.integer("goals", 3, {1, 99})) {}

  void on_tick(Match& match) override {
    for (const Body& runner : match.bodies("runner")) {
      if (!runner.pressed(match.level().button("kick"))) continue;
      for (const Body& ball : match.overlapping(runner.position(), 1.2F, {.only = {{"ball"}}})) {
        ball.apply_impulse(unit(ball.position() - runner.position()) * 6);
      }
    }
  }

  void on_contact_begin(Match& match, const Contact& contact) override {
    const auto pair = contact.between("ball", "goal");
    if (!pair) return;
    const Team scorer = match.level().opponent(pair->second.team());
    match.add_score(scorer, 1);
    match.announce("Goal for " + std::string(match.level().name(scorer)));
    if (match.status().score(scorer) >= goals_) match.end_round(scorer, "goals");

    const Body ball = match.body(pair->first);
    ball.teleport(match.level().bounds().centre());
    ball.set_velocity({});
  }

 private:
  int goals_;
};

int main(int argc, char** argv) { return server_main(argc, argv, {mode<Soccer>("soccer")}); }
