// The events that a match sends to its clients. Each is delivered exactly once, and in order.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "sim/contacts/contact_tracker.hpp"
#include "tilewire/status.hpp"

namespace tilewire::net {

struct RayEvent {
  sim::Identity shooter{};
  std::uint32_t weapon = 0;
  Vec2 from{};
  Vec2 to{};
  std::optional<sim::Identity> hit{};
  std::vector<Cell> cells{};

  RayShot shot(const sim::WorldDef& def) const {
    return {shooter.party(def), static_cast<int>(weapon), from, to,
            hit ? std::optional(hit->party(def, cells)) : std::nullopt};
  }
};

struct PlayerEvent {
  PlayerInfo player{};
  bool left = false;
};

struct ValueEvent {
  std::string name{};
  std::optional<Value> value{};
};

struct PlaySoundEvent {
  std::uint32_t sound = 0;  ///< An index into the world's sounds.
  std::optional<Vec2> position{};
};

struct AnnouncementEvent {
  static constexpr std::size_t max_bytes = 256;
  std::string text{};
};

struct GameEvent {
  Tick tick{};
  /// `std::monostate` stands for a type of event from a later version of the protocol. Clients skip it.
  std::variant<std::monostate, sim::ContactEvent, sim::TileChange, Message, RayEvent, PlayerEvent, ValueEvent,
               Status, PlaySoundEvent, AnnouncementEvent, ChatLine, Leaderboard>
      content{};
};

/// Throws an `Error` if the message is too long, or if its name is not valid UTF-8.
void check_message(const Message& message);
/// The same for the text of a chat line.
void check_chat_text(std::string_view text);

}  // namespace tilewire::net
