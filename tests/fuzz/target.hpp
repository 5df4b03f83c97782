// The fuzz targets: one for each thing that Tilewire parses. The tests run their seeds and past findings, and
// ./dev fuzz looks for more.
#pragma once

#include "support/games.hpp"

namespace tilewire::test::fuzz {

using Inputs = std::vector<std::string>;

struct Target {
  std::string name{};
  /// Throwing an `Error` is a correct rejection of the input, and is caught. Any other exception is a bug.
  void (*run)(const std::string& input) = nullptr;
  Inputs (*seeds)() = nullptr;
  /// Whether the input is a list of Protocol Buffers messages, as `pack` makes it.
  bool structured = false;
};

std::vector<Target> network_targets();
std::vector<Target> webrtc_targets();
std::vector<Target> file_targets();
std::vector<Target> rules_targets();
Target http_target();
Target lua_target();
Target websocket_target();

inline std::vector<Target> targets() {
  std::vector<Target> all = network_targets();
  for (const Target& target : webrtc_targets()) all.push_back(target);
  for (const Target& target : file_targets()) all.push_back(target);
  for (const Target& target : rules_targets()) all.push_back(target);
  all.push_back(http_target());
  all.push_back(lua_target());
  all.push_back(websocket_target());
  return all;
}

std::string pack(const Inputs& items);
/// The inverse of `pack`. Returns at most `most` items.
Inputs unpack(const std::string& input, std::size_t most);
/// A serialized `WorldDef`, uncompressed, because any mutation would break compressed data.
std::string plain_world();

/// The game in fuzz/game.toml.
const GamePtr& game();

}  // namespace tilewire::test::fuzz
