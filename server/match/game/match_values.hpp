// The named values of a match, which all clients see.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "net/codec/game_event.hpp"

namespace tilewire::match {

/// Returns a list of the values that are booleans, with this name added or taken out.
std::vector<std::string> with_boolean(std::vector<std::string> booleans, std::string_view name,
                                      bool is_boolean);

class MatchValues {
 public:
  const Values& all() const { return values_; }
  /// The names of those that were given as true or false.
  const std::vector<std::string>& booleans() const { return booleans_; }

  /// Throws an `Error` if the match would have too many values.
  void set(std::string_view name, Value value, bool is_boolean = false);
  void erase(std::string_view name);

  /// One event for each value that has changed since the last call.
  std::vector<net::ValueEvent> take_changes();

 private:
  Values values_;
  std::vector<std::string> booleans_;
  std::set<std::string> changed_;
};

}  // namespace tilewire::match
