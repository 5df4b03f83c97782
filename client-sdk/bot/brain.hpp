// What decides a bot's input, from nothing but what its client can see.
#pragma once

#include <cstdint>
#include <memory>

#include "tilewire/client.hpp"

namespace tilewire::bot {

class Brain {
 public:
  virtual ~Brain() = default;
  /// Called once for each new tick, when the client is ready.
  virtual Input think(const Client& client) = 0;
};

/// Picks a new heading with a chance of 1 in 30 a tick, and presses the game's buttons at random.
std::unique_ptr<Brain> wanderer(std::uint64_t seed);

/// Plays to win if it knows the game, and wanders if it does not.
std::unique_ptr<Brain> contender(std::uint64_t seed);

/// Plays `tanks`: it shoots its way to the enemy's king, and hunts those who come for its own.
std::unique_ptr<Brain> tanks_brain(std::uint64_t seed);

/// Plays `flags`: it runs and jumps its way to the enemy's flag and back, and chases whoever has its own.
std::unique_ptr<Brain> flags_brain(std::uint64_t seed);

}  // namespace tilewire::bot
