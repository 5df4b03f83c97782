#include "sim/filter.hpp"

namespace tilewire::sim {
namespace {

bool collide(const Filter& a, const Filter& b, bool ally) {
  if (a.sensor || b.sensor) return false;
  if (a.team_group && b.team_group && ally) return false;
  if (!a.team_group && !b.team_group && a.group != 0 && a.group == b.group) return a.group > 0;
  return a.collides.meets(b.category, ally) && b.collides.meets(a.category, ally);
}

std::uint64_t bit_of(std::string_view name, Names categories) {
  return std::uint64_t{1} << require_name("category", name, categories);
}

}  // namespace

Relation relate(const Filter& a, const Filter& b) {
  const bool ally = allied(a.team, b.team);
  return {
      .collides = collide(a, b, ally),
      .reports =
          (a.asks || b.asks) && a.contacts.meets(b.category, ally) && b.contacts.meets(a.category, ally),
      .removes_a = a.removed_by.meets(b.category, ally),
      .removes_b = b.removed_by.meets(a.category, ally),
  };
}

Relation relate_to_edge(const Filter& a) {
  return {.collides = true, .reports = a.contacts.edge, .removes_a = a.removed_by.edge};
}

Mask parse_mask(Names words, Names categories) {
  constexpr std::string_view ally = "ally:";
  constexpr std::string_view enemy = "enemy:";
  Mask mask;
  for (const std::string_view word : words) {
    if (word == "edge") {
      mask.edge = true;
    } else if (word.starts_with(ally)) {
      mask.allies |= bit_of(word.substr(ally.size()), categories);
    } else if (word.starts_with(enemy)) {
      mask.enemies |= bit_of(word.substr(enemy.size()), categories);
    } else {
      mask.allies |= bit_of(word, categories);
      mask.enemies |= bit_of(word, categories);
    }
  }
  return mask;
}

std::uint64_t parse_category(Names words, Names categories) {
  std::uint64_t bits = 0;
  for (const std::string& word : words) bits |= bit_of(word, categories);
  return bits;
}

}  // namespace tilewire::sim
