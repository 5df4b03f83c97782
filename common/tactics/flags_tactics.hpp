// Plays `flags`: runs to the enemy's flag and back, and chases whoever carries its own.
#pragma once

#include <cstdint>
#include <random>

#include "situation.hpp"

namespace tilewire::tactics {

struct FlagState {
  /// The bounds of the flag, or of the runner who carries it.
  Rect place{};
  /// Its bounds when it is at home.
  Rect stand{};
  bool is_home = true;
  BodyId carrier{};
};

struct FlagsState {
  FlagState ours{};
  FlagState theirs{};
  bool standoff = false;
};

class FlagsTactics {
 public:
  explicit FlagsTactics(std::uint64_t seed) : random_(seed) {}

  /// Call it once a tick, while the bot has a body that may move.
  Input think(const Situation& now, const FlagsState& flags);

 private:
  std::mt19937_64 random_;
  /// The bot has stayed near this place since the time `moved_at_`, in seconds.
  Vec2 anchor_;
  double moved_at_ = 0;
  double thought_at_ = 0;
  double escape_ends_ = 0;
  Vec2 escape_to_;
};

}  // namespace tilewire::tactics
