// A platformer's way from one footing to the next, through the air. It is a rule for the input and not a
// recording of it, so the real body can follow it although it differs a little from the model.
#pragma once

#include <optional>
#include <vector>

#include "nav/platformer/platformer_model.hpp"

namespace tilewire::nav {

struct Maneuver {
  enum class Start : std::uint8_t {
    go,      ///< Off a ledge or a ladder, or on through the air.
    jump,    ///< At once.
    run_up,  ///< It runs to `first_x`, and jumps there.
    drop,    ///< Through a one-way floor, or from a ladder.
  };
  /// When it stops heading for `first_x`, and heads for `aim_x`.
  enum class Turn : std::uint8_t { at_once, near_top, below_floor, at_tick };

  Start start{};
  Turn turn{};
  float first_x = 0;
  float aim_x = 0;
  /// The jumps that it makes in the air.
  int air_jumps = 0;
  /// So many of them wait until it has fallen back to where it last jumped, which goes further. The rest are
  /// made at the top, which goes higher.
  int late_jumps = 0;
  /// If it is above 0, the body lets go of the button after so many ticks, for a low hop.
  int held_ticks = 0;
  bool grabs_ladder = false;
  /// The ticks that it waits before it jumps, and before a turn `at_tick`. Both count from its start.
  int jump_tick = 0;
  int turn_tick = 0;
};

/// A maneuver that is under way.
class Flight {
 public:
  enum class State : std::uint8_t { flying, landed, failed };

  Flight(const Maneuver& maneuver, const Stance& start) : maneuver_(maneuver), start_y_(start.at.y) {}

  /// Call it once a tick.
  Input next_input(const Stance& stance, PlatformerModel& model);
  /// Call it with the stance that the input has led to.
  State check(const Stance& stance, PlatformerModel& model);
  bool has_passed_ladder() const { return has_passed_ladder_; }

 private:
  bool starts_jump(const Stance& stance, const PlatformerModel& model);

  Maneuver maneuver_;
  float start_y_;
  float jump_y_ = 0;
  int ticks_ = 0;
  int ticks_at_rest_ = 0;
  bool has_started_ = false;
  bool has_left_ = false;
  bool has_turned_ = false;
  bool is_rising_ = false;
  bool has_left_ladder_ = false;
  bool has_passed_ladder_ = false;
};

/// What a maneuver does in the model.
struct Trial {
  /// Nothing if it fails.
  std::optional<Stance> landing{};
  int ticks = 0;
  /// It holds all the places of the body's centre.
  Rect area{};
  bool covers_point = false;
  bool passes_ladder = false;
};

/// `point` is what `Trial::covers_point` is about.
Trial try_flight(Flight flight, Stance stance, PlatformerModel& model, std::optional<Vec2> point = {});

struct Attempt {
  Maneuver maneuver{};
  Trial trial{};
};

/// Tries the maneuvers that make sense from a stance. With a point, that includes some that aim at it.
std::vector<Attempt> try_maneuvers(const Stance& stance, PlatformerModel& model,
                                   std::optional<Vec2> point = {});

/// Tries maneuvers with random aims and timing, which find some ways that `try_maneuvers` misses. The same
/// seed gives the same maneuvers.
std::vector<Attempt> try_random_maneuvers(const Stance& stance, PlatformerModel& model, std::uint64_t seed);

}  // namespace tilewire::nav
