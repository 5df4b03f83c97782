// What the names in a map suggest about its layers, tiles and objects.
#pragma once

#include <cstdint>
#include <string_view>

namespace tilewire::cli {

/// How strongly a name says that something is solid. A later value is stronger.
enum class Solidity : std::uint8_t {
  none,
  terrain,    ///< Such as "platforms". It is often only the art.
  wall,       ///< Such as "walls" or "blocks". It is the art, which is often solid too.
  collision,  ///< Such as "collision" or "solid". It exists only to say what is solid.
};

/// How strongly a name says that players start there. A later value is stronger.
enum class SpawnHint : std::uint8_t {
  none,
  partial,  ///< Such as "spawn from cave", which has other words too.
  whole,    ///< Such as "start" or "Spawn Point".
  player,   ///< Such as "PlayerStart", which also says who starts.
};

/// For the name of a layer or a property. It is `none` for "no collision" or "back wall".
Solidity solidity_of(std::string_view name);
/// For the name of a class, which may also be a material such as "brick".
Solidity solidity_of_class(std::string_view name);
SpawnHint spawn_hint_of(std::string_view name);
bool suggests_backdrop(std::string_view name);
bool suggests_one_way(std::string_view name);
bool suggests_side_view(std::string_view name);

}  // namespace tilewire::cli
