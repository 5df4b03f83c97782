// Judges what a client asks for in its hello.
#pragma once

#include <functional>
#include <variant>

#include "content/game.hpp"
#include "match/session/limits.hpp"
#include "match/session/messages.hpp"

namespace tilewire::v1 {
class Hello;
}

namespace tilewire::lobby {

struct TokenPolicy {
  /// Empty to let anybody in.
  std::string secret{};
  std::string audience{};
  /// Seconds since 1970.
  std::function<std::int64_t()> calendar{};
};

struct JoinRequest {
  /// Empty for any free seat.
  std::string match{};
  /// Nothing for a spectator.
  std::optional<match::PlayerJoin> player_join{};
  bool sees_concealed = false;
  /// Empty for loopback.
  std::string address{};
};

/// The application, or why it is refused.
std::variant<JoinRequest, match::Refusal> judge(const v1::Hello& hello, const content::Game& game,
                                                const TokenPolicy& tokens, const match::Limits& limits);

/// Throws an `Error` unless it is safe in a URL, a file name and a log.
void check_match_name(std::string_view name);

}  // namespace tilewire::lobby
