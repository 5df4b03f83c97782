// Capture the flag. docs/flags.md has the rules.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "flags_tactics.hpp"
#include "tilewire/mode.hpp"

namespace tilewire::modes {

class Flags : public Mode {
 public:
  explicit Flags(Settings& rules);

  void on_start(Match& match) override;
  void on_tick(Match& match) override;
  void on_spawn(Match& match, const Body& body) override;
  void on_contact_begin(Match& match, const Contact& contact) override;
  void on_remove(Match& match, const Body& body, Removal why) override;
  void on_leave(Match& match, const Player& player) override;
  std::optional<Input> on_think(Match& match, const Player& bot) override;

 private:
  struct Flag {
    Body body;
    Team team{};
    Rect stand{};  ///< The flag's bounding box when it is at home.
    bool home = true;
    Tick dropped{};
  };

  void tend(Match& match, Flag& flag) const;
  void watch_standoff(Match& match);
  void capture(Match& match);
  void end_if_won(Match& match) const;

  void stomp(Match& match, const Party& upper, const Party& lower) const;

  static void hurt(Match& match, const Party& victim, PlayerId attacker, int damage);
  static void publish(const Flag& flag);
  static void send_home(Flag& flag);

  int captures_;
  int health_;
  int stomp_damage_;
  float stomp_bounce_;
  Seconds respawn_time_;
  Seconds shield_time_;
  Seconds return_time_;
  Seconds standoff_time_;

  std::vector<Flag> flags_;
  std::optional<Tick> both_away_since_;
  bool standoff_ = false;
  std::map<PlayerId, tactics::FlagsTactics> bots_;
};

}  // namespace tilewire::modes
