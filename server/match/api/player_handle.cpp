// The public `Player`. Each method checks its arguments, and forwards to a part of the `MatchState`.
#include "base/internal_key.hpp"
#include "match/api/arguments.hpp"
#include "match/game/match_state.hpp"
#include "match/storage/document_json.hpp"
#include "net/codec/game_event.hpp"

namespace tilewire {

bool Player::exists() const { return state_->roster().seats().contains(id_); }
std::string Player::name() const { return state_->roster().at(id_).info.name; }
std::string Player::account() const { return state_->roster().at(id_).account; }
std::string Player::data() const { return state_->roster().at(id_).data; }
Team Player::team() const { return state_->roster().at(id_).info.team; }
std::int64_t Player::score() const { return state_->roster().at(id_).info.score; }

bool Player::bot() const { return state_->roster().at(id_).info.bot; }

std::optional<Body> Player::body() const {
  const BodyId id = state_->roster().at(id_).body;
  return id != BodyId::none ? std::optional(state_->match().body(id)) : std::nullopt;
}

void Player::set_team(Team team) const {
  state_->roster().set_team(id_, match::checked_team(team, state_->world().def(), "set_team"));
  if (const std::optional<Body> own = body()) own->set_team(team);
}

Body Player::spawn(const SpawnDef& def) const {
  if (def.at) match::checked_point(*def.at, "spawn");
  const auto kind =
      def.kind.empty() ? std::nullopt : std::optional(state_->world().def().kind_named(def.kind));
  const BodyId id = state_->spawn_player(id_, kind, def.at);
  if (id == BodyId::none) throw Error("spawn: the game file has no `player`, so name a kind");
  return state_->match().body(id);
}

void Player::respawn_in(Seconds delay) const {
  state_->roster().set_respawn(
      id_, state_->world().tick() + match::checked_ticks(delay, state_->world().def(), "respawn_in"));
}

void Player::send(const Message& message) const {
  net::check_message(message);
  state_->publish(message, state_->roster().at(id_).info.id);
}

void Player::ask(std::string_view question, const std::vector<std::string>& choices,
                 std::function<void(std::size_t choice)> on_answer) const {
  if (!on_answer) throw Error("ask: there is no function for the answer");
  send(state_->questions().ask(state_->roster().at(id_).info.id, question, choices, std::move(on_answer)));
}

const std::string& Player::saved_json(const InternalKey& /*key*/) const {
  return state_->storage().documents().json(state_->roster().at(id_).info.id);
}

std::int64_t Player::saved_table(const InternalKey& /*key*/) const {
  return state_->storage().documents().lend_to_script(state_->roster().at(id_).info.id);
}

Values Player::saved() const { return match::fields_of(saved_json(InternalKey{})); }

void Player::save(std::string_view name, const Value& value) const {
  state_->storage().documents().set_json(id_, match::with_field(saved_json(InternalKey{}), name, value));
}

void Player::erase_saved(std::string_view name) const {
  state_->storage().documents().set_json(id_,
                                         match::with_field(saved_json(InternalKey{}), name, std::nullopt));
}

void Player::kick(std::string_view why) const {
  state_->roster().kick(id_, std::string(match::checked_text(why, "kick")));
}

}  // namespace tilewire
