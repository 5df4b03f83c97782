// Collision filtering: which pairs collide, and which are reported. Box2D's own filters have only 16 bits and
// no teams, so they are not used.
#pragma once

#include <cstdint>

#include "tilewire/types.hpp"

namespace tilewire::sim {

inline constexpr std::size_t max_categories = 64;
inline constexpr std::uint64_t all_bits = ~std::uint64_t{0};

/// The categories that something accepts, which may differ for its allies and its enemies.
struct Mask {
  std::uint64_t allies = 0;
  std::uint64_t enemies = 0;
  bool edge = false;

  static constexpr Mask of(std::uint64_t bits) { return {bits, bits, false}; }
  bool meets(std::uint64_t category, bool ally) const { return ((ally ? allies : enemies) & category) != 0; }
  std::uint64_t bits() const { return allies | enemies; }
  bool operator==(const Mask&) const = default;
};

struct Filter {
  std::uint64_t category = 1;
  Mask collides = Mask::of(all_bits);
  Mask contacts = Mask::of(all_bits);
  Mask removed_by{};
  /// False if `contacts` was left out. The body then allows contacts to be reported, but does not ask for
  /// any.
  bool asks = false;
  bool sensor = false;
  /// Each team has a negative group of its own, which replaces `group`.
  bool team_group = false;
  std::int32_t group = 0;
  Team team{};

  bool operator==(const Filter&) const = default;
};

/// What happens when two things touch.
struct Relation {
  bool collides = false;
  bool reports = false;
  bool removes_a = false;
  bool removes_b = false;

  bool watched() const { return reports || removes_a || removes_b; }
  bool any() const { return collides || watched(); }
};

inline bool allied(Team a, Team b) { return a != Team::none && a == b; }

/// Whether it passes through all bodies and tiles, whatever their filters are.
inline bool collides_with_nothing(const Filter& filter) {
  return filter.sensor || (filter.collides.bits() == 0 && filter.group <= 0);
}

Relation relate(const Filter& a, const Filter& b);
Relation relate_to_edge(const Filter& a);

}  // namespace tilewire::sim
