#include "match/game/match_values.hpp"

#include <fmt/core.h>

namespace tilewire::match {

void MatchValues::set(std::string_view name, Value value) {
  const auto old = values_.find(name);
  if (old != values_.end() && old->second == value) return;
  if (old == values_.end() && values_.size() == sim::max_match_values)
    throw Error(fmt::format("set: a match holds up to {} values", sim::max_match_values));
  values_.insert_or_assign(std::string(name), std::move(value));
  changed_.emplace(name);
}

void MatchValues::erase(std::string_view name) {
  if (values_.erase(std::string(name)) > 0) changed_.emplace(name);
}

std::vector<net::ValueEvent> MatchValues::take_changes() {
  std::vector<net::ValueEvent> events;
  for (const std::string& name : changed_) {
    const auto found = values_.find(name);
    events.push_back({name, found != values_.end() ? std::optional(found->second) : std::nullopt});
  }
  changed_.clear();
  return events;
}

}  // namespace tilewire::match
