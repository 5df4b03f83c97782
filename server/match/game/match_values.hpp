// The named values of a match, which all clients see.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "net/codec/game_event.hpp"

namespace tilewire::match {

class MatchValues {
 public:
  const Values& all() const { return values_; }

  /// Throws an `Error` if the match would have too many values.
  void set(std::string_view name, Value value);
  void erase(std::string_view name);

  /// One event for each value that has changed since the last call.
  std::vector<net::ValueEvent> take_changes();

 private:
  Values values_;
  std::set<std::string> changed_;
};

}  // namespace tilewire::match
