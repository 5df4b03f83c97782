// Where a platformer's body fits and stands, and a rough model of how it runs and jumps there.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "tilewire/level.hpp"

namespace tilewire::bot {

/// What a body can do. Speeds are in tiles a second.
struct Legs {
  Vec2 size{};
  float max_speed = 0;
  float acceleration = 0;
  float jump_speed = 0;
  int jumps = 0;
  float spring_speed = 0;
};

/// Positions are those of the feet: the middle of the body's lower edge.
struct Pose {
  Vec2 feet{};
  Vec2 velocity{};
};

/// One way to a place. The model and the bot steer by the same rule, so small errors mend themselves.
struct Leap {
  Vec2 to{};
  int jumps = 0;            ///< The first is made at once, and each other at the top of the one before.
  bool rise_first = false;  ///< It goes straight up until it is above `to`, to get round an overhang.

  /// The stick's x for a body with its feet here.
  float steer(Vec2 feet) const;
  /// Whether a body that stands here has arrived.
  bool reached(Vec2 feet) const;
};

/// The level as one kind of body meets it. Tiles of the class "ledge" are taken to be one-way, and those of
/// the class "spring" to throw the body up.
class Footing {
 public:
  Footing(const Level& level, std::string_view kind, const Legs& legs);

  const Legs& legs() const { return legs_; }
  /// A place to stand in each column of each floor.
  const std::vector<Vec2>& places() const { return places_; }
  /// Whether there is a floor just under these feet.
  bool stands(Vec2 feet) const;
  /// Whether that floor is a spring.
  bool springs(Vec2 feet) const;
  /// How many seconds a leap takes, or nothing if it ends anywhere else.
  std::optional<float> rehearse(Pose pose, const Leap& leap) const;

 private:
  /// `floor` and `spring` are free, with that right below.
  enum class Spot : std::uint8_t { solid, air, floor, spring };

  Spot survey(const Level& level, std::string_view kind, Vec2 feet) const;
  Spot at(Vec2 feet) const;
  bool supported(Vec2 feet) const { return at(feet) >= Spot::floor; }
  void run(Pose& pose, bool grounded) const;
  bool fall(Pose& pose) const;

  Legs legs_;
  float gravity_;
  Rect bounds_;
  std::size_t columns_;
  std::vector<Spot> spots_;
  std::vector<Vec2> places_;
};

}  // namespace tilewire::bot
