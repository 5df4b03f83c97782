#include "lobby/join_request.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "store/identity.hpp"
#include "text.hpp"
#include "tilewire/v1/session.pb.h"
#include "token.hpp"

namespace tilewire::lobby {
namespace {

constexpr std::size_t max_match_name_bytes = 64;
constexpr std::size_t max_choice_bytes = 64;
/// A shorter key could be guessed.
constexpr std::size_t min_player_key_bytes = 16;
constexpr std::size_t max_player_key_bytes = 128;

/// Names that are quoted back to a client or into a log must be plain.
void check_plain(std::string_view what, std::string_view name) {
  if (text::has_control(name)) throw Error(fmt::format("the {} has control characters", what));
}

/// The name of something in the game, such as a team.
void check_choice(std::string_view what, std::string_view name) {
  if (name.size() > max_choice_bytes)
    throw Error(fmt::format("the {} is longer than {} bytes", what, max_choice_bytes));
  check_plain(what, name);
}

/// A claim in the token wins. A client that asks for something else is refused.
std::string granted(std::string_view what, const std::string& claimed, const std::string& asked) {
  if (!claimed.empty() && !asked.empty() && claimed != asked)
    throw Error(fmt::format("the token is for another {}", what));
  return claimed.empty() ? asked : claimed;
}

std::string identity_of(const std::string& account, const std::string& key) {
  if (!account.empty()) return store::account_identity(account);
  if (key.empty()) return store::session_identity();
  if (key.size() < min_player_key_bytes || key.size() > max_player_key_bytes) {
    throw Error(fmt::format("the player key must have from {} to {} bytes", min_player_key_bytes,
                            max_player_key_bytes));
  }
  return store::key_identity(key);
}

sim::KindIndex player_kind(const std::string& name, const content::Game& game) {
  std::vector<std::string> names;
  names.reserve(game.player_kinds.size());
  for (const sim::KindIndex kind : game.player_kinds) names.push_back(game.def().kinds[kind].name);
  return game.player_kinds[sim::require_name("player kind", name, names)];
}

std::optional<match::Refusal> check_capabilities_for_map(const Capabilities& capabilities,
                                                         const content::Game& game) {
  const std::vector<sim::Script>& scripts = game.def().scripts;
  if (!scripts.empty() && capabilities.script_version < net::script_version) {
    return match::Refusal{
        {net::Reason::wrong_version,
         fmt::format("this game needs the script \"{}\", and this client cannot run Lua: upgrade it",
                     text::printable(scripts.front().name))}};
  }
  if (!game.newer_key.empty() && capabilities.simulation_version < net::simulation_version) {
    return match::Refusal{
        {net::Reason::wrong_version,
         fmt::format("this game needs the key {}, which this client does not know: upgrade it",
                     text::printable(game.newer_key))}};
  }
  return std::nullopt;
}

}  // namespace

void check_match_name(std::string_view name) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
  if (name.size() > max_match_name_bytes || name.starts_with('.') ||
      name.find_first_not_of(allowed) != std::string_view::npos) {
    throw Error(fmt::format(
        "a match's name has up to {} letters, digits, dashes, underscores and dots, and starts with no dot",
        max_match_name_bytes));
  }
}

std::variant<JoinRequest, match::Refusal> read_join_request(const v1::Hello& hello, const TokenPolicy& tokens,
                                                            const match::Limits& limits) {
  token::Claims claims;
  try {
    if (!tokens.secret.empty())
      claims = token::verify_token(hello.token(), tokens.secret, tokens.audience, tokens.unix_time());
    if (tokens.audience.empty() && !claims.audience.empty()) tokens.on_unchecked_audience(claims.audience);
    claims.match = granted("match", claims.match, hello.match());
    claims.team = granted("team", claims.team, hello.team());
  } catch (const Error& failure) {
    return match::Refusal{{net::Reason::bad_token, failure.what()}};
  }

  try {
    check_match_name(claims.match);
    if (claims.spectate || hello.spectate()) {
      return JoinRequest{.match = claims.match,
                         .sees_concealed = claims.spectate,
                         .spectates_without_claim = !tokens.secret.empty() && !claims.spectate};
    }
    match::PlayerJoin player{claims.name.empty() ? hello.name() : claims.name, claims.subject, claims.data};
    if (player.name.size() > limits.name_bytes) {
      return over_limit(match::Limit::name_size, net::Reason::bad_request,
                        fmt::format("the name is longer than {} bytes", limits.name_bytes));
    }
    check_plain("name", player.name);
    // A player with an empty name is given one.
    if (!player.name.empty() && !text::has_visible(player.name))
      throw Error("the name has no visible character");
    check_choice("team", claims.team);
    check_choice("kind", hello.kind());
    player.identity = identity_of(claims.subject, hello.player_key());
    return JoinRequest{.match = claims.match,
                       .player = std::move(player),
                       .team = claims.team,
                       .kind = hello.kind(),
                       .has_document = !claims.subject.empty() || !hello.player_key().empty()};
  } catch (const Error& failure) {
    return match::Refusal{{net::Reason::bad_request, failure.what()}};
  }
}

std::optional<match::Refusal> check_capabilities(const Capabilities& capabilities,
                                                 const content::Game& game) {
  for (const content::Game* map : game.maps) {
    if (auto refusal = check_capabilities_for_map(capabilities, *map)) return refusal;
  }
  return std::nullopt;
}

std::optional<match::Refusal> set_game(JoinRequest& request, HostedGamePtr game) {
  request.game = std::move(game);
  const content::Game& chosen = request.game->game();
  // A spectator has no view range, so a player could otherwise use a second client to see the whole map.
  if (request.spectates_without_claim && chosen.view_range && !chosen.spectators_see_all)
    return match::Refusal{{net::Reason::bad_token, "the token does not allow spectating"}};
  if (!request.player) return std::nullopt;
  if (auto refusal = check_capabilities(request.capabilities, chosen)) return refusal;
  try {
    if (!request.team.empty()) request.player->team = chosen.def().team_named(request.team);
    if (std::ranges::count(chosen.def().mode_teams, request.player->team) > 0)
      throw Error(fmt::format("the team \"{}\" is not for players", request.team));
    if (!request.kind.empty()) request.player->kind = player_kind(request.kind, chosen);
    return std::nullopt;
  } catch (const Error& failure) {
    return match::Refusal{{net::Reason::bad_request, failure.what()}};
  }
}

}  // namespace tilewire::lobby
