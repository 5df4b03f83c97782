// Checks the table that a game's rules return: its handlers, and the `rules` that it declares.
#pragma once

#include <vector>

#include "content/config/config_node.hpp"
#include "lua/call.hpp"
#include "sim/def/script.hpp"

namespace tilewire::lua {

/// The names of the handlers that the server calls.
const std::vector<std::string>& handler_names();
/// The file and the line where a function in Lua is defined.
std::optional<std::string> place_of_function(const Argument& value);

/// The constructor and each method throw an `Error` with a file and a line.
class GameTable {
 public:
  /// `table` is what `script` has returned.
  GameTable(const Argument& table, sim::Script script);

  int index() const { return table_.index(); }
  /// Throws for a function that looks like a handler, but would never be called as one.
  void check_handlers() const;
  /// Pushes `match.rules`: the script's defaults, with the values that the game file gives in their place.
  void push_rules(const std::vector<content::ConfigNode>& given) const;

 private:
  void check_handler(const std::string& name) const;
  /// Where a function is defined. For another value, it is the script's `return`.
  std::string place_of(const Argument& value) const;

  Argument table_;
  sim::Script script_;
};

}  // namespace tilewire::lua
