// Bot AI. A brain chooses a bot's input, using only what the bot's client can see.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "tilewire/client.hpp"

namespace tilewire::bot {

class Brain {
 public:
  virtual ~Brain() = default;
  /// Called once for each new tick, when the client is ready.
  virtual Input think(const Client& client) = 0;
  /// Called when the match has moved to another world.
  virtual void forget_world() {}
};

/// Picks a new heading with a chance of 1 in 30 a tick, and presses the game's buttons at random.
std::unique_ptr<Brain> wanderer(std::uint64_t seed);

/// Plays to win if it knows the game, and wanders if it does not. In that case it calls `on_cannot_play`
/// once, with the reason.
std::unique_ptr<Brain> play_brain(std::uint64_t seed,
                                  std::function<void(const std::string& why)> on_cannot_play = {});

/// Plays `tanks`: it shoots its way to the enemy's king, and hunts enemies that approach its own king.
std::unique_ptr<Brain> tanks_brain(std::uint64_t seed);

/// Plays `flags`: it runs and jumps to the enemy's flag and back, and chases whoever carries its own flag.
std::unique_ptr<Brain> flags_brain(std::uint64_t seed);

}  // namespace tilewire::bot
