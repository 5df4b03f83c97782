// Contact events, as modes and clients receive them. They hold copies of data, so they stay valid after their
// bodies are removed.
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
  /// The data that a `Party` is constructed from.
  struct Fields {
    std::string kind{};                 ///< See `Party::kind`.
    BodyId id{};                        ///< See `Party::id`.
    Team team{};                        ///< See `Party::team`.
    PlayerId player{};                  ///< See `Party::player`.
    PlayerId owner{};                   ///< See `Party::owner`.
    std::optional<std::int64_t> tag{};  ///< See `Party::tag`.
    std::vector<Cell> cells{};          ///< See `Party::cells`.
    std::string part{};                 ///< See `Party::part`.
  };

  /// An empty party, with no body and no kind.
  Party() = default;
  /// Constructs a party from its data, for use in tests of your own code.
  explicit Party(Fields fields) : fields_(std::move(fields)) {}

  /// The name of the body's kind or of the tile class, or "edge".
  const std::string& kind() const { return fields_.kind; }
  /// The body, or `BodyId::none` for tiles and the edge.
  BodyId id() const { return fields_.id; }
  /// Whether the party is a body, and not tiles or the edge.
  bool is_body() const { return fields_.id != BodyId::none; }
  /// The party's team, or `Team::none`.
  Team team() const { return fields_.team; }
  /// The player who controls the body, or `PlayerId::none`.
  PlayerId player() const { return fields_.player; }
  /// The player who fired the body, or `PlayerId::none`.
  PlayerId owner() const { return fields_.owner; }
  /// The number that the game file, the map or the mode gave the body as its `tag`, if any.
  std::optional<std::int64_t> tag() const { return fields_.tag; }
  /// For tiles, the cells that are touched. A client receives only the first 64.
  const std::vector<Cell>& cells() const { return fields_.cells; }
  /// Which of the kind's `parts` is touched, or "" for the body's own shape.
  const std::string& part() const { return fields_.part; }

 private:
  Fields fields_;
};

/// A reporting pair gets one `begin`, an `update` on each later tick that it touches, and one `end`.
enum class ContactPhase : std::uint8_t {
  begin,   ///< The two have started to touch.
  update,  ///< The two still touch.
  end,     ///< The two have separated, or one has been removed.
};

/// A contact event between two things. `a` is always a body. If both are bodies, `a` is the older one.
struct Contact {
  ContactPhase phase{};  ///< Which of the three events it is.
  Party a{};             ///< A body.
  Party b{};             ///< A body, tiles or the edge.
  bool solid = false;    ///< False if they pass through each other.
  Vec2 point{};          ///< Where they touch, on the map.
  Vec2 normal{};         ///< The contact normal, which points from `a` to `b`.
  float impulse = 0;     ///< The impulse along the normal in this tick. It is 0 in an `end`.

  /// Returns the two parties in the order of the arguments if they have these kinds, and otherwise nothing.
  std::optional<std::pair<Party, Party>> between(std::string_view first, std::string_view second) const {
    if (a.kind() == first && b.kind() == second) return std::pair{a, b};
    if (b.kind() == first && a.kind() == second) return std::pair{b, a};
    return std::nullopt;
  }
};

/// The result of a ray cast that hit something.
struct RayHit {
  Party party{};       ///< What the ray hit.
  Vec2 point{};        ///< The point of impact, in map coordinates.
  Vec2 normal{};       ///< The surface normal, which points out of the surface.
  float distance = 0;  ///< The distance from the start of the ray.
};

/// One ray of a ray (hitscan) weapon. A swing is one for each body that it hits, or one miss.
struct RayShot {
  Party shooter{};             ///< The body that fired.
  int weapon = 0;              ///< The weapon's index in the kind's `weapons`, from 0.
  Vec2 from{};                 ///< The shooter's centre.
  Vec2 to{};                   ///< The point of impact, or the end of the weapon's range.
  std::optional<Party> hit{};  ///< Empty for a miss, or if the body is removed or not visible.
};

}  // namespace tilewire
