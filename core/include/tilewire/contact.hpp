// Contact events, as modes and clients get them. They hold values only, so they outlive their bodies.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tilewire/types.hpp"

namespace tilewire {

/// One side of a contact: a body, the tiles of one class, or the map's edge.
class Party {
 public:
  /// What a party is made from.
  struct Fields {
    std::string kind{};                 ///< See `Party::kind`.
    BodyId id{};                        ///< See `Party::id`.
    Team team{};                        ///< See `Party::team`.
    PlayerId player{};                  ///< See `Party::player`.
    PlayerId owner{};                   ///< See `Party::owner`.
    std::optional<std::int64_t> tag{};  ///< See `Party::tag`.
    std::vector<Cell> cells{};          ///< See `Party::cells`.
  };

  /// Nothing: no body, and no kind.
  Party() = default;
  /// For tests of your own code.
  explicit Party(Fields fields) : fields_(std::move(fields)) {}

  /// The name of the body's kind or of the tile class, or "edge".
  const std::string& kind() const { return fields_.kind; }
  /// The body, or `BodyId::none` for tiles and the edge.
  BodyId id() const { return fields_.id; }
  /// Whether it is a body.
  bool is_body() const { return fields_.id != BodyId::none; }
  /// Whose it is.
  Team team() const { return fields_.team; }
  /// The player who controls the body.
  PlayerId player() const { return fields_.player; }
  /// The player who fired it.
  PlayerId owner() const { return fields_.owner; }
  /// The game maker's own number for the body.
  std::optional<std::int64_t> tag() const { return fields_.tag; }
  /// For tiles, the cells touched. A client gets the first 64.
  const std::vector<Cell>& cells() const { return fields_.cells; }

 private:
  Fields fields_;
};

/// A reporting pair gets one `begin`, an `update` on each later tick that it touches, and one `end`.
enum class ContactPhase : std::uint8_t {
  begin,   ///< They touch now, and did not.
  update,  ///< They still touch.
  end,     ///< They have parted, or one is gone.
};

/// Two things that touch. `a` is always a body, and of two bodies the older one.
struct Contact {
  ContactPhase phase{};  ///< Which of the three events it is.
  Party a{};             ///< A body.
  Party b{};             ///< A body, tiles or the edge.
  bool solid = false;    ///< False if they pass through each other.
  Vec2 point{};          ///< Where they touch, on the map.
  Vec2 normal{};         ///< From `a` to `b`.
  float impulse = 0;     ///< Along the normal, in this tick.

  /// The two parties in the order asked for, if they are of these kinds.
  std::optional<std::pair<Party, Party>> between(std::string_view first, std::string_view second) const {
    if (a.kind() == first && b.kind() == second) return std::pair{a, b};
    if (b.kind() == first && a.kind() == second) return std::pair{b, a};
    return std::nullopt;
  }
};

/// Where a ray ended.
struct RayHit {
  Party party{};       ///< What it met.
  Vec2 point{};        ///< On the map.
  Vec2 normal{};       ///< Out of the surface.
  float distance = 0;  ///< From the start of the ray.
};

/// One shot of a ray weapon.
struct RayShot {
  Party shooter{};             ///< The body that fired.
  int weapon = 0;              ///< Its place in the kind's `weapons`, from 0.
  Vec2 from{};                 ///< The shooter's centre.
  Vec2 to{};                   ///< Where it hit, or the end of its range.
  std::optional<Party> hit{};  ///< None for a miss, and for a body that is gone or cannot be seen.
};

}  // namespace tilewire
