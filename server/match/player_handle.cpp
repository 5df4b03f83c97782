#include "match/arguments.hpp"
#include "match/play.hpp"
#include "net/news.hpp"

namespace tilewire {

bool Player::exists() const { return play_->seats_.contains(id_); }
std::string Player::name() const { return play_->seat(id_).info.name; }
std::string Player::account() const { return play_->seat(id_).entrant.account; }
std::string Player::data() const { return play_->seat(id_).entrant.data; }
Team Player::team() const { return play_->seat(id_).info.team; }
std::int64_t Player::score() const { return play_->seat(id_).info.score; }

std::optional<Body> Player::body() const {
  const BodyId id = play_->seat(id_).body;
  return id != BodyId::none ? std::optional(play_->match_.body(id)) : std::nullopt;
}

void Player::set_team(Team team) const {
  play_->seat(id_).info.team = match::checked_team(team, play_->world_.def(), "set_team");
  if (const std::optional<Body> own = body()) own->set_team(team);
}

Body Player::spawn(const SpawnDef& def) const {
  if (def.at) match::checked_point(*def.at, "spawn");
  const auto kind = def.kind.empty() ? std::nullopt : std::optional(play_->world_.def().kind_named(def.kind));
  const BodyId id = play_->spawn_player(id_, kind, def.at);
  if (id == BodyId::none) throw Error("spawn: the game file has no `player`, so name a kind");
  return play_->match_.body(id);
}

void Player::respawn_in(Seconds delay) const {
  play_->seat(id_).respawn =
      play_->world_.tick() + match::checked_ticks(delay, play_->world_.def(), "respawn_in");
}

void Player::send(const Message& message) const {
  net::check_message(message);
  play_->tell(message, play_->seat(id_).info.id);
}

void Player::kick(std::string_view why) const { play_->seat(id_).kicked = match::checked_text(why, "kick"); }

}  // namespace tilewire
