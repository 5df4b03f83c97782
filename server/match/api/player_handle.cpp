#include "match/api/arguments.hpp"
#include "match/game/match_state.hpp"
#include "net/codec/game_event.hpp"

namespace tilewire {

bool Player::exists() const { return state_->seats_.contains(id_); }
std::string Player::name() const { return state_->seat(id_).info.name; }
std::string Player::account() const { return state_->seat(id_).player_join.account; }
std::string Player::data() const { return state_->seat(id_).player_join.data; }
Team Player::team() const { return state_->seat(id_).info.team; }
std::int64_t Player::score() const { return state_->seat(id_).info.score; }

std::optional<Body> Player::body() const {
  const BodyId id = state_->seat(id_).body;
  return id != BodyId::none ? std::optional(state_->match_.body(id)) : std::nullopt;
}

void Player::set_team(Team team) const {
  state_->seat(id_).info.team = match::checked_team(team, state_->world_.def(), "set_team");
  if (const std::optional<Body> own = body()) own->set_team(team);
}

Body Player::spawn(const SpawnDef& def) const {
  if (def.at) match::checked_point(*def.at, "spawn");
  const auto kind =
      def.kind.empty() ? std::nullopt : std::optional(state_->world_.def().kind_named(def.kind));
  const BodyId id = state_->spawn_player(id_, kind, def.at);
  if (id == BodyId::none) throw Error("spawn: the game file has no `player`, so name a kind");
  return state_->match_.body(id);
}

void Player::respawn_in(Seconds delay) const {
  state_->seat(id_).respawn =
      state_->world_.tick() + match::checked_ticks(delay, state_->world_.def(), "respawn_in");
}

void Player::send(const Message& message) const {
  net::check_message(message);
  state_->tell(message, state_->seat(id_).info.id);
}

void Player::kick(std::string_view why) const { state_->seat(id_).kicked = match::checked_text(why, "kick"); }

}  // namespace tilewire
