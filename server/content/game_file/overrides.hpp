// Turns the properties of a Tiled object into overrides of the game file's keys.
//
// Maps are also made for other engines, which give the same names other meanings. So a property that cannot
// be read as the key of its name is no error. It is the game's own, like a property of any other name.
#pragma once

#include <functional>
#include <map>

#include "content/config/config_node.hpp"
#include "content/tiled/map.hpp"

namespace tilewire::content {

/// One property of an object, as an entry of a table in the game file.
struct Override {
  std::string property{};
  ConfigNode entry{};
};

/// The object's properties that are named like a key of a body, or like one of the kind's `values`.
/// Keys that are newer than the game file's `format` do not count, since an older map may use those names.
std::vector<Override> body_overrides(const tiled::Object& object, const ConfigNode& kind, int format);
/// The object's properties that are named like a key of a spawn.
std::vector<Override> spawn_overrides(const tiled::Object& object);

/// Decides which overrides can be read, and remembers the names of the others for a warning.
class OverrideReader {
 public:
  /// Gets a table of overrides. It must throw an `Error`, and change nothing, if it cannot read them.
  using Read = std::function<void(const ConfigNode& table)>;

  /// Calls `read` until it accepts as many of the overrides as it can. The last call that does not throw has
  /// those. Throws an `Error` if the object has a fault that is not in its properties.
  void read(const tiled::Object& object, const std::vector<Override>& overrides, const Read& read);
  /// One warning for each name that could not be read.
  std::vector<std::string> warnings() const;

 private:
  struct Unread {
    std::string first_place{};
    std::string reason{};
    std::size_t objects = 0;
  };

  std::map<std::string, Unread> unread_;
};

}  // namespace tilewire::content
