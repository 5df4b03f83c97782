// The methods of `MatchState` for its players: joining and leaving, their bodies, bots, and what they say.
#include <algorithm>
#include <utility>

#include "match/game/match_state.hpp"
#include "match/game/spawn_finder.hpp"
#include "match/players/bots.hpp"
#include "net/codec/utf8.hpp"
#include "text.hpp"

namespace tilewire::match {
namespace {

constexpr std::size_t max_refusal_bytes = 256;
/// So that a large match that has just started does not stall its worker.
constexpr int bots_joining_per_tick = 16;

/// Checks and shortens a text that a handler has returned.
std::string returned_text(const std::string& text, std::string_view handler, std::size_t most_bytes) {
  if (!net::is_utf8(text)) throw Error(std::string(handler) + " must return UTF-8 text");
  return net::shortened(text, most_bytes);
}

}  // namespace

std::optional<std::string> MatchState::refusal_of(const PlayerJoin& request) {
  std::optional<std::string> reason;
  call_mode([&] {
    if (const auto given =
            mode_->on_join_request(match_, {request.name, request.account, request.data, request.team}))
      reason = returned_text(*given, "on_join_request", max_refusal_bytes);
  });
  return reason;
}

PlayerId MatchState::join(PlayerJoin request) {
  if (!request.bot && roster_.bot_count() > 0 && roster_.seats().size() >= bot_fill() && !failure_) {
    const PlayerId bot = bot_to_leave(roster_, request.team);
    const Team team = roster_.at(bot).info.team;
    if (request.team == Team::none && std::ranges::count(game_->def().mode_teams, team) == 0)
      request.team = team;
    leave(bot);
  }
  storage_.prepare(request);
  const std::optional<store::LoadedDocument> document = std::exchange(request.document, std::nullopt);
  const std::optional<Vec2> at = request.at;
  const Seat& seat = roster_.add(std::move(request));
  const PlayerId id = seat.info.id;
  storage_.documents().open(id, document, script());
  publish(net::PlayerEvent{seat.info});
  welcome(id, at);
  return id;
}

void MatchState::welcome(PlayerId player, std::optional<Vec2> at) {
  roster_.set_welcomed(player, true);
  if (!call_mode([&] { mode_->on_join(match_, Player(*this, player)); })) {
    roster_.set_welcomed(player, false);
    return;
  }
  if (roster_.at(player).needs_first_body()) spawn_player(player, std::nullopt, at);
}

void MatchState::leave(PlayerId player) {
  if (roster_.at(player).welcomed && !call_mode([&] { mode_->on_leave(match_, Player(*this, player)); })) {
    missed_.leaves.push_back(player);
    return;
  }
  remove_body_of(player);
  publish(net::PlayerEvent{roster_.at(player).info, true});
  questions_.forget(player);
  roster_.remove(player);
  storage_.documents().close(player, script());
  storage_.flush();
  check_documents();
}

void MatchState::rejoin(PlayerId player, const PlayerJoin& request) {
  if (request.document) storage_.documents().open(player, request.document, script());
}

void MatchState::deliver(PlayerId player, const Message& message) {
  if (message.name == Questions::answer_name) {
    call_mode([&] { questions_.answer(player, message.data); });
  } else {
    call_mode([&] { mode_->on_message(match_, Player(*this, player), message); });
  }
}

void MatchState::deliver_from_admin(const Message& message) {
  call_mode([&] { mode_->on_admin_message(match_, message); });
}

bool MatchState::chat(PlayerId player, const std::string& text, bool to_team) {
  if (!game_->def().chat || text.size() > ChatLine::max_bytes || text::has_control(text) ||
      !text::has_visible(text))
    return false;
  if (!roster_.take_chat_line(player, world_->tick(), game_->def().tick_rate)) {
    publish(net::AnnouncementEvent{"You are chatting too fast, so that line was not sent."}, player);
    return false;
  }
  const PlayerInfo info = roster_.at(player).info;
  ChatLine line{player, info.name, text, to_team && info.team != Team::none};
  call_mode([&] {
    const std::optional<std::string> relayed = mode_->on_chat(match_, Player(*this, player), line);
    if (!relayed) return;
    line.text = returned_text(*relayed, "on_chat", ChatLine::max_bytes);
    publish(line, PlayerId::none, line.to_team ? info.team : Team::none);
  });
  return true;
}

BodyId MatchState::spawn_player(PlayerId player, std::optional<sim::KindIndex> kind, std::optional<Vec2> at) {
  remove_body_of(player);
  roster_.set_respawn(player, std::nullopt);
  if (kind) roster_.set_kind(player, *kind);
  const Seat& seat = roster_.at(player);
  if (!seat.kind && game_->player_kinds.empty()) return BodyId::none;

  sim::BodyProperties properties =
      sim::BodyProperties::of(game_->def(), seat.kind ? *seat.kind : game_->player_kinds.front());
  properties.player = player;
  properties.frozen = rounds_.freezes_players();
  properties.thaws = rounds_.freeze_ends();
  if (seat.info.team != Team::none) properties.filter.team = seat.info.team;
  const sim::Motion motion =
      at ? sim::Motion{.position = *at}
         : find_spawn(spawns_for(*game_, properties.filter.team), world_->store(), properties, random_);
  const BodyId id = spawn(std::move(properties), motion);
  roster_.set_body(player, id);
  announce_spawn(id);
  return id;
}

void MatchState::announce_spawn(BodyId body) {
  if (!call_mode([&] { mode_->on_spawn(match_, match_.body(body)); })) missed_.spawns.push_back(body);
}

void MatchState::catch_up_mode() {
  for (const PlayerId player : std::exchange(missed_.leaves, {})) leave(player);
  for (const BodyId body : std::exchange(missed_.spawns, {})) {
    if (bodies_.exists(body)) announce_spawn(body);
  }
  for (const auto& [id, seat] : roster_.seats()) {
    if (!seat.welcomed) welcome(id);
  }
}

std::size_t MatchState::bot_fill() const {
  return static_cast<std::size_t>(std::min(bot_fill_.value_or(game_->bot_fill), game_->max_players));
}

void MatchState::fill_seats_with_bots() {
  const std::size_t wanted = roster_.people() == 0 ? 0 : bot_fill() - std::min(bot_fill(), roster_.people());
  if (wanted == 0 && roster_.bot_count() == 0) return;
  std::vector<PlayerId> leaving;
  for (const auto& [id, seat] : roster_.seats()) {
    if (seat.info.bot && (seat.kicked || wanted == 0)) leaving.push_back(id);
  }
  for (const PlayerId bot : leaving) {
    if (!failure_) leave(bot);
  }
  while (roster_.bot_count() > wanted && !failure_) leave(bot_to_leave(roster_));
  for (int joined = 0; roster_.bot_count() < wanted && joined < bots_joining_per_tick; ++joined)
    join(new_bot(roster_));
}

void MatchState::steer_bots() {
  if (roster_.bot_count() == 0) return;
  for (const auto& entry : roster_.seats()) {
    const Seat& seat = entry.second;
    if (!seat.info.bot || !seat.welcomed) continue;
    std::optional<Input> input;
    call_mode([&] { input = mode_->on_think(match_, Player(*this, seat.info.id)); });
    const sim::Command last = seat.input.command;
    sim::Command next = sim::Command::from(input ? *input : wander(last.input(), game_->def(), random_));
    next.pressed = next.held & ~last.held;
    roster_.set_input(seat.info.id, next.sanitized(game_->def().buttons.size()));
  }
}

}  // namespace tilewire::match
