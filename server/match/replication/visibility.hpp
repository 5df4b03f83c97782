// Interest management for bodies: who can see a body, given the view range and concealing tiles.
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
  /// The position of the viewer's body, or its last position. Only a game that limits visibility has it.
  std::optional<Vec2> place{};
  bool sees_concealed = false;
};

/// Everything that decides who sees one body. It is computed once for all viewers.
struct Visibility {
  Rect bounds{};
  /// The player who controls, fired or carries the body, and so always sees it.
  PlayerId owner{};
  Team team{};
  bool concealed = false;
  /// Bit N is set if a member of team N is near enough to see the body although it is concealed.
  std::uint64_t spotted_by = 0;

  /// An attached body would reveal its carrier, so it is visible exactly when the first body of its chain is.
  /// This walks up that chain.
  static Visibility of(const sim::Body& body, const sim::BodyStore& store);
  /// For a body that is not attached.
  static Visibility of_root(const sim::Body& body, const sim::BodyStore& store);
  /// `slack` is added to the range for a body that is already visible, so that it does not flicker at the
  /// border.
  bool seen_by(const Viewer& viewer, std::optional<float> view_range, float slack = 0) const;
};

/// The bodies that this one may spot although they are concealed. The list is valid until the next call.
const std::vector<sim::Body*>& bodies_in_spotting_distance(const sim::Body& body,
                                                           const sim::BodyStore& store);

/// Encodes a body's properties, with only the values that the viewer may see.
void encode_properties(const MatchState& state, const sim::BodyProperties& properties, const Viewer& viewer,
                       v1::BodyFacts& out);

/// Whether the game has a view range or concealing tiles.
bool limits_visibility(const content::Game& game);

}  // namespace tilewire::match
