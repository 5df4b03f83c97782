// Who may know of a body: the view range, and tiles that conceal.
#pragma once

#include <optional>

#include "match/game/match_state.hpp"

namespace tilewire::v1 {
class BodyFacts;
}

namespace tilewire::match {

struct Viewer {
  /// None for a spectator.
  PlayerId player{};
  Team team{};
  BodyId body{};
  /// Where its body is, or last was.
  std::optional<Vec2> place{};
  bool sees_concealed = false;
};

/// All that decides who sees one body, worked out once for all viewers.
struct Visibility {
  Rect bounds{};
  /// The player whose own it is, or whose body carries it.
  PlayerId owner{};
  Team team{};
  bool concealed = false;
  /// Bit N: team N has someone near enough to see it all the same.
  std::uint64_t spotted_by = 0;

  static Visibility of(const sim::Body& body, const sim::BodyStore& store);
  /// `slack` widens the range, so that a body on its border does not flicker.
  bool seen_by(const Viewer& viewer, std::optional<float> view_range, float slack = 0) const;
};

/// With only the values that the viewer may see.
void encode_properties(const MatchState& state, const sim::BodyProperties& properties, const Viewer& viewer,
                       v1::BodyFacts& out);

/// Whether some clients may be kept from seeing some bodies.
bool limits_sight(const content::Game& game);

}  // namespace tilewire::match
