#include "content/masks.hpp"

namespace tilewire::content {
namespace {

std::uint64_t bit_of(std::string_view name, sim::Names categories) {
  return std::uint64_t{1} << sim::require_name("category", name, categories);
}

}  // namespace

sim::Mask parse_mask(sim::Names words, sim::Names categories) {
  constexpr std::string_view ally = "ally:";
  constexpr std::string_view enemy = "enemy:";
  sim::Mask mask;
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

std::uint64_t parse_category(sim::Names words, sim::Names categories) {
  std::uint64_t bits = 0;
  for (const std::string& word : words) bits |= bit_of(word, categories);
  return bits;
}

void ask_for_contacts(sim::Filter& filter, sim::Mask mask, const sim::WorldDef& def) {
  if (def.categories.empty()) mask.edge = mask.edge || filter.contacts.edge;
  filter.contacts = mask;
  filter.asks = true;
}

}  // namespace tilewire::content
