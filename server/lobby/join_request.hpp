// Validates what a client asks for in its `Hello`.
#pragma once

#include <functional>
#include <variant>

#include "lobby/hosted_game.hpp"
#include "match/session/limits.hpp"
#include "match/session/messages.hpp"

namespace tilewire::v1 {
class Hello;
}

namespace tilewire::lobby {

struct TokenPolicy {
  /// If it is empty, no token is needed.
  std::string secret{};
  std::string audience{};
  /// Seconds since 1970.
  std::function<std::int64_t()> unix_time{};
  /// Called when a valid token names an audience, but `audience` is empty.
  std::function<void(const std::string& audience)> on_unchecked_audience = [](const std::string&) {};
};

/// What a client has said that it can do.
struct Capabilities {
  bool follows_world_changes = false;
  std::uint32_t script_version = 0;
  net::SnapshotFormat snapshot_format{};
  std::uint32_t simulation_version = 0;
  bool takes_world_offers = false;
};

struct JoinRequest {
  /// Empty for any match with a free seat.
  std::string match{};
  /// Not set for a spectator.
  std::optional<match::PlayerJoin> player{};
  /// The names of the team and the kind that the player asks for, or empty.
  std::string team{};
  std::string kind{};
  bool sees_concealed = false;
  /// A spectator whose token does not have the `spectate` claim.
  bool spectates_without_claim = false;
  /// Empty for loopback.
  std::string address{};
  /// The game whose world the client gets. It can only join a match of this game. `set_game` sets it.
  HostedGamePtr game{};
  Capabilities capabilities{};
  /// The hash of the world that the client has been sent. The match may have moved to another map since.
  std::string loaded_world{};
  /// The player has a token or a key, and so a document in the store.
  bool has_document = false;
};

/// Checks the token and everything else that does not depend on the game.
std::variant<JoinRequest, match::Refusal> read_join_request(const v1::Hello& hello, const TokenPolicy& tokens,
                                                            const match::Limits& limits);
/// Returns a refusal if a player's client could not predict this game, on any of its maps. A spectator
/// predicts nothing.
std::optional<match::Refusal> check_capabilities(const Capabilities& capabilities, const content::Game& game);
/// Looks up the team and the kind in this game. Returns a refusal if the request does not fit the game.
std::optional<match::Refusal> set_game(JoinRequest& request, HostedGamePtr game);
/// Throws an `Error` unless the name is safe to use in a URL, a file name and a log.
void check_match_name(std::string_view name);

}  // namespace tilewire::lobby
