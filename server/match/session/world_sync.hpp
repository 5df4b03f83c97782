// Tracks which world one client has loaded, while its match moves from world to world.
//
// A client loads one world at a time. If the match moves on meanwhile, the client is sent the newest world
// when it has finished, and never those in between.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "net/protocol.hpp"

namespace tilewire::match {

class WorldSync {
 public:
  /// Worlds are named by their hashes.
  WorldSync(std::string loaded, std::string wanted)
      : loaded_(std::move(loaded)), wanted_(std::move(wanted)), in_step_(loaded_ == wanted_) {}

  /// Whether the client has the match's world, and so can read its snapshots and events.
  bool in_step() const { return in_step_; }
  /// When the client was sent a world that it has not yet loaded.
  const std::optional<net::Time>& sent_at() const { return sent_at_; }

  void on_match_moved(const std::string& world) {
    wanted_ = world;
    update();
  }
  /// Returns whether the client must be sent the world now. If so, that counts as done.
  bool start_sending(net::Time now) {
    if (in_step_ || sent_at_) return false;
    sent_at_ = now;
    return true;
  }
  void on_loaded(std::string world) {
    loaded_ = std::move(world);
    sent_at_.reset();
    update();
  }
  /// The client may or may not have got a world that was sent on the old stream.
  void on_new_stream() {
    if (sent_at_) on_loaded("");
  }

 private:
  void update() { in_step_ = loaded_ == wanted_ && !sent_at_; }

  std::string loaded_;
  std::string wanted_;
  std::optional<net::Time> sent_at_;
  bool in_step_;
};

}  // namespace tilewire::match
