#include "match/game/match_values.hpp"

#include <fmt/core.h>

namespace tilewire::match {

std::vector<std::string> with_boolean(std::vector<std::string> booleans, std::string_view name,
                                      bool is_boolean) {
  if (!is_boolean) std::erase(booleans, name);
  if (is_boolean && !sim::index_of(booleans, name)) booleans.emplace_back(name);
  return booleans;
}

void MatchValues::set(std::string_view name, Value value, bool is_boolean) {
  const auto old = values_.find(name);
  if (old == values_.end() && values_.size() == sim::max_match_values)
    throw Error(fmt::format("set: a match holds up to {} values", sim::max_match_values));
  booleans_ = with_boolean(std::move(booleans_), name, is_boolean);
  if (old != values_.end() && old->second == value) return;
  values_.insert_or_assign(std::string(name), std::move(value));
  changed_.emplace(name);
}

void MatchValues::erase(std::string_view name) {
  std::erase(booleans_, name);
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
