#include "lobby/join_request.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilewire/v1/session.pb.h"
#include "token.hpp"

namespace tilewire::lobby {
namespace {

constexpr std::size_t max_match_name_bytes = 64;
constexpr std::size_t max_choice_bytes = 64;

/// Names that are quoted back to a client or into a log must be plain.
void check_plain(std::string_view what, std::string_view name) {
  if (std::ranges::any_of(name, [](unsigned char c) { return c < ' ' || c == 0x7F; }))
    throw Error(fmt::format("the {} has control characters", what));
}

/// The name of something in the game, such as a team.
void check_choice(std::string_view what, std::string_view name) {
  if (name.size() > max_choice_bytes)
    throw Error(fmt::format("the {} is longer than {} bytes", what, max_choice_bytes));
  check_plain(what, name);
}

/// What the token says stands, and the client may not ask for anything else.
std::string granted(std::string_view what, const std::string& claimed, const std::string& asked) {
  if (!claimed.empty() && !asked.empty() && claimed != asked)
    throw Error(fmt::format("the token is for another {}", what));
  return claimed.empty() ? asked : claimed;
}

sim::KindIndex player_kind(const std::string& name, const content::Game& game) {
  std::vector<std::string> names;
  names.reserve(game.player_kinds.size());
  for (const sim::KindIndex kind : game.player_kinds) names.push_back(game.def().kinds[kind].name);
  return game.player_kinds[sim::require_name("player kind", name, names)];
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

std::variant<JoinRequest, match::Refusal> judge(const v1::Hello& hello, const content::Game& game,
                                                const TokenPolicy& tokens, const match::Limits& limits) {
  token::Claims claims;
  try {
    if (!tokens.secret.empty())
      claims = token::verify_token(hello.token(), tokens.secret, tokens.audience, tokens.calendar());
    // A spectator has no view range, so a player could otherwise use a second client to see the whole map.
    const bool sees_more = hello.spectate() && game.view_range && !game.spectators_see_all;
    if (sees_more && !tokens.secret.empty() && !claims.spectate)
      throw Error("the token does not allow spectating");
    claims.match = granted("match", claims.match, hello.match());
    claims.team = granted("team", claims.team, hello.team());
  } catch (const Error& failure) {
    return match::Refusal{{net::Reason::bad_token, failure.what()}};
  }

  try {
    check_match_name(claims.match);
    JoinRequest request{.match = claims.match, .sees_concealed = claims.spectate};
    if (claims.spectate || hello.spectate()) return request;
    match::PlayerJoin player_join{claims.name.empty() ? hello.name() : claims.name, claims.subject,
                                  claims.data};
    if (player_join.name.size() > limits.name_bytes) {
      return over(match::Bound::name_size, net::Reason::bad_request,
                  fmt::format("the name is longer than {} bytes", limits.name_bytes));
    }
    check_plain("name", player_join.name);
    check_choice("team", claims.team);
    check_choice("kind", hello.kind());
    if (!claims.team.empty()) player_join.team = game.def().team_named(claims.team);
    if (!hello.kind().empty()) player_join.kind = player_kind(hello.kind(), game);
    request.player_join = std::move(player_join);
    return request;
  } catch (const Error& failure) {
    return match::Refusal{{net::Reason::bad_request, failure.what()}};
  }
}

}  // namespace tilewire::lobby
