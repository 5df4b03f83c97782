// Plays `tanks`: shoots its way to the enemy's king, and hunts the enemies that approach its own.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <string_view>

#include "situation.hpp"

namespace tilewire::tactics {

class TanksTactics {
 public:
  explicit TanksTactics(std::uint64_t seed) : random_(seed) {}

  /// Call it once a tick, while the bot has a tank that may move. `defender` is the match's value.
  Input think(const Situation& now, std::string_view defender);

 private:
  /// A place from which a shell reaches the enemy's king, once the walls between are gone.
  struct Post {
    Vec2 place{};
    Vec2 heading{};
    float cost = 0;
  };

  void begin_life(const Situation& now);
  void find_kings(const Situation& now, std::string_view defender);
  void find_posts(const Situation& now);
  std::optional<Input> escape(const Situation& now);
  std::optional<Input> duel(const Situation& now);
  std::optional<Input> hunt(const Situation& now, Vec2 enemy);
  std::optional<Input> attack(const Situation& now);
  Input patrol(const Situation& now);
  /// Adds the shots that clear the way.
  Input drive(const Situation& now, const Way& way) const;

  std::mt19937_64 random_;
  BodyId tank_{};
  WayOptions through_walls_;
  std::optional<Vec2> own_king_;
  std::optional<Vec2> enemy_king_;
  /// The best comes last.
  std::vector<Post> posts_;
  Vec2 patrol_;
  Vec2 escape_heading_;
  /// The tank has stayed near this place since the time `anchored_`.
  Vec2 anchor_;

  // Times, in seconds.
  double born_ = 0;
  double next_survey_ = 0;
  double next_patrol_ = 0;
  double next_hunt_ = 0;
  double anchored_ = 0;
  double escape_ends_ = 0;
  std::optional<double> duel_began_;
  double duel_pause_ends_ = 0;
};

}  // namespace tilewire::tactics
