// The basic types that every part of Tilewire shares.
//
// Lengths are in tiles, and angles in degrees, clockwise from the x axis. The origin is the map's top left
// corner and y points down, as in Tiled.
#pragma once

#include <chrono>
#include <cmath>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

namespace tilewire {

/// A method that takes this is for Tilewire itself, and is not part of the public API.
struct InternalKey;

/// A mistake in a file or a call. The message says where it is and how to fix it.
class Error : public std::runtime_error {
 public:
  /// Constructs the error from its message.
  using std::runtime_error::runtime_error;
};

/// A point, a direction or a velocity.
struct Vec2 {
  float x = 0;  ///< To the right.
  float y = 0;  ///< Down.

  /// Component-wise arithmetic and comparison.
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
  friend constexpr Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.y / k}; }
  constexpr Vec2& operator+=(Vec2 b) { return *this = *this + b; }
  constexpr Vec2& operator-=(Vec2 b) { return *this = *this - b; }
  friend constexpr bool operator==(Vec2, Vec2) = default;
};

/// The dot product.
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// The length of a vector.
inline float length(Vec2 v) { return std::sqrt(dot(v, v)); }
/// The vector scaled to length 1, or zero if it has no length.
inline Vec2 unit(Vec2 v) {
  const float size = length(v);
  return size > 0 ? v / size : Vec2{};
}
/// The unit vector at an angle. It is exact at multiples of 90.
Vec2 direction(float degrees);
/// The angle of a vector, from -180 to 180.
float angle_of(Vec2 v);

/// An axis-aligned rectangle, given by its top left corner and its size.
struct Rect {
  float x = 0;       ///< The x of its left side.
  float y = 0;       ///< The y of its upper side.
  float width = 0;   ///< 0 or more.
  float height = 0;  ///< 0 or more.

  /// The x of its right side.
  constexpr float right() const { return x + width; }
  /// The y of its lower side.
  constexpr float bottom() const { return y + height; }
  /// The point at its centre.
  constexpr Vec2 centre() const { return {x + width / 2, y + height / 2}; }
  /// Whether the two rectangles overlap. Touching along a side does not count.
  constexpr bool overlaps(const Rect& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }
  /// The rectangle of this size that is centred on a point.
  static constexpr Rect around(Vec2 centre, Vec2 size) {
    return {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
  }
  /// Whether all fields are equal.
  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// A column and a row of the map, numbered as Tiled shows them.
struct Cell {
  int x = 0;  ///< The column.
  int y = 0;  ///< The row.

  /// Orders cells by column, and then by row.
  friend constexpr auto operator<=>(Cell, Cell) = default;
};

/// Identifies a body. A match never reuses an id.
enum class BodyId : std::uint32_t { none };
/// Identifies a player. A match never reuses an id.
enum class PlayerId : std::uint32_t { none };
/// A team. The game file's first team is 1.
enum class Team : std::uint8_t { none };
/// A step of the simulation. The first is 1.
enum class Tick : std::int64_t {};

/// The integer value of an id, a team or a tick.
template <class Id>
  requires std::is_enum_v<Id>
constexpr std::underlying_type_t<Id> number(Id id) {
  return static_cast<std::underlying_type_t<Id>>(id);
}

/// Prints the integer value of an id, a team or a tick.
template <class Traits, class Id>
  requires std::is_same_v<Id, BodyId> || std::is_same_v<Id, PlayerId> || std::is_same_v<Id, Team> ||
           std::is_same_v<Id, Tick>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, Id id) {
  return out << +number(id);
}

/// Tick arithmetic: add or subtract a number of ticks, or get the number of ticks between two.
constexpr Tick operator+(Tick tick, std::int64_t count) { return Tick{number(tick) + count}; }
constexpr Tick operator-(Tick tick, std::int64_t count) { return Tick{number(tick) - count}; }
constexpr std::int64_t operator-(Tick a, Tick b) { return number(a) - number(b); }
constexpr Tick& operator++(Tick& tick) { return tick = tick + 1; }

/// A length of time. `1.5s` and `200ms` convert to it.
using Seconds = std::chrono::duration<double>;

/// A set of buttons. Bit N is the game's Nth button.
using Buttons = std::uint32_t;

/// The state of a player's controls.
struct Input {
  Vec2 move{};          ///< Each axis from -1 to 1.
  Vec2 aim{};           ///< A direction of any length, or zero for none.
  Buttons buttons = 0;  ///< The buttons that are held down.
};

/// A number or a piece of text that a mode sets and clients see.
using Value = std::variant<double, std::string>;
/// Values by name.
using Values = std::map<std::string, Value, std::less<>>;

/// The value of this name if it is a number, or else 0.
inline double number_in(const Values& values, std::string_view name) {
  const auto found = values.find(name);
  const double* value = found == values.end() ? nullptr : std::get_if<double>(&found->second);
  return value != nullptr ? *value : 0;
}

/// The value of this name if it is text, or else "".
inline std::string text_in(const Values& values, std::string_view name) {
  const auto found = values.find(name);
  const std::string* value = found == values.end() ? nullptr : std::get_if<std::string>(&found->second);
  return value != nullptr ? *value : std::string();
}

/// How a body moves.
enum class BodyType : std::uint8_t {
  dynamic,    ///< It is moved by forces and collisions.
  kinematic,  ///< It is not affected by forces or collisions, and pushes dynamic bodies.
  fixed,      ///< It never moves. The game file calls this "static".
};

/// What a tile class or a body does to those who move over it.
struct Surface {
  float speed = 1;     ///< Multiplies the top speed.
  float grip = 1;      ///< Multiplies acceleration and drag.
  Vec2 push{};         ///< A velocity that is added, as by a conveyor.
  bool climb = false;  ///< Whether a platformer that overlaps it can climb.

  /// Whether all fields are equal.
  friend constexpr bool operator==(const Surface&, const Surface&) = default;
};

/// Why a body was removed.
enum class Removal : std::uint8_t {
  by_mode,      ///< The mode removed it, or its player left.
  touched,      ///< It touched something in its `removed_by`.
  expired,      ///< Its `lifetime` ran out.
  left_map,     ///< It left the map through an open edge.
  crushed,      ///< A kinematic body pressed it against something solid.
  out_of_view,  ///< It still exists, but this client can no longer see it.
};

}  // namespace tilewire
