#include "match/game/match_state.hpp"

#include <algorithm>
#include <utility>

#include "match/game/navigation.hpp"
#include "match/game/weapon_traces.hpp"
#include "script/script_mode.hpp"

namespace tilewire::match {
namespace {

/// The id with the highest score, or none if there is a tie.
template <class Id>
Id sole_leader(const std::vector<std::pair<std::int64_t, Id>>& scores) {
  if (scores.empty()) return {};
  const auto [most, best] = std::ranges::max(scores);
  return std::ranges::count(scores, most, &std::pair<std::int64_t, Id>::first) == 1 ? best : Id{};
}

}  // namespace

MatchState::MatchState(const Setup& setup, Observer observer)
    : game_(setup.game),
      name_(setup.name),
      observer_(std::move(observer)),
      pauses_on_error_(setup.pauses_on_error),
      bot_fill_(setup.bot_fill),
      world_(std::make_unique<sim::ServerWorld>(game_->compiled)),
      bodies_(*world_),
      roster_(game_->def()),
      rounds_(*game_),
      storage_(observer_.on_store_request),
      random_(setup.seed),
      lag_compensator_(game_->max_rewind),
      match_(*this),
      published_status_(rounds_.status()) {
  storage_.leaderboards().use_boards(game_->leaderboards);
  set_up_mode(setup);
  set_up_world();
}

MatchState::~MatchState() = default;

Navigation& MatchState::navigation() {
  if (!navigation_) navigation_ = std::make_unique<Navigation>(*world_);
  return *navigation_;
}

lua::ScriptMode* MatchState::script() const { return dynamic_cast<lua::ScriptMode*>(mode_.get()); }

void MatchState::tick() {
  fill_seats_with_bots();
  advance_round();
  steer_bots();
  roster_.take_inputs(
      [this](BodyId body, const SeatInput& input) { world_->set_command(body, input.command, input.next); });
  world_->step();
  if (const std::optional<std::string>& error = world_->store().script_error())
    call_mode([&] { throw sim::ScriptError(*error); });
  lag_compensator_.record(world_->store());

  handle_contacts();
  handle_rays();
  handle_breaks();
  handle_removals();
  call_mode([&] { timers_.run(world_->tick()); });
  call_mode([&] { storage_.leaderboards().run_callbacks(); });
  respawn_players();
  call_mode([&] { mode_->on_tick(match_); });
  end_round_if_time_is_up();
  // The mode may have ended contacts by removing or moving bodies.
  handle_contacts();
  save_changes();
  publish_changes();
  if (next_map_ && !failure_) move_to_map(std::exchange(next_map_, nullptr));
}

BodyId MatchState::spawn(sim::BodyProperties properties, const sim::Motion& motion) {
  const BodyId id = bodies_.spawn(std::move(properties), motion);
  add_joints_of_kind(id);
  return id;
}

void MatchState::add_joints_of_kind(BodyId id) {
  for (const sim::JointPlan& plan : bodies_.at(id).kind->joints) {
    JointDef joint = plan.def;
    if (plan.tag) joint.to = bodies_.tagged(*plan.tag);
    if (plan.object) joint.to = bodies_.made_from(&game_->objects[*plan.object]);
    const bool is_missing = (plan.tag || plan.object) && joint.to == BodyId::none;
    if (!is_missing && joint.to != id) bodies_.add_joint(id, joint);
  }
}

void MatchState::handle_contacts() {
  while (std::optional<sim::ContactEvent> event = world_->next_contact()) {
    const Contact contact = event->touch.contact(event->phase, game_->def());
    publish(*std::move(event));
    call_mode([&] {
      switch (contact.phase) {
        case ContactPhase::begin: mode_->on_contact_begin(match_, contact); break;
        case ContactPhase::update: mode_->on_contact_update(match_, contact); break;
        case ContactPhase::end: mode_->on_contact_end(match_, contact); break;
      }
    });
  }
}

void MatchState::handle_rays() {
  // All rays are traced before the mode is told about any, so that two players can shoot each other in one
  // tick.
  std::vector<RayShot> shots;
  for (const sim::FiredRay& fired : world_->rays()) {
    if (!bodies_.exists(fired.shooter)) continue;
    const sim::Body& shooter = bodies_.at(fired.shooter);
    for (const WeaponTrace& trace : trace_weapon(world_->store(), shooter, fired, rewind_for(&shooter))) {
      observer_.on_event({.event = {world_->tick(), trace.ray}, .ray_without_target = trace.without_target});
      if (trace.ray.hit && trace.knockback != Vec2{})
        bodies_.apply_impulse(trace.ray.hit->id, trace.knockback);
      shots.push_back(trace.ray.shot(game_->def()));
    }
  }
  for (const RayShot& shot : shots) {
    const bool target_gone = shot.hit && shot.hit->is_body() && !bodies_.exists(shot.hit->id());
    call_mode([&] {
      mode_->on_ray(match_, target_gone ? RayShot{shot.shooter, shot.weapon, shot.from, shot.to} : shot);
    });
  }
}

void MatchState::handle_breaks() {
  for (const sim::TileChange& broken : world_->broken_tiles()) {
    if (world_->store().tiles().at(broken.place) == broken.tile) set_tile({broken.place, {}});
  }
  for (const JointView& joint : world_->broken_joints())
    call_mode([&] { mode_->on_joint_break(match_, joint); });
}

void MatchState::handle_removals() {
  for (const BodyId id : world_->pending_removals()) {
    const sim::Body* body = world_->store().find(id);
    if (body != nullptr && body->pending_removal) remove_body(id, *body->pending_removal);
  }
  for (const BodyId id : world_->crushed()) {
    call_mode([&] {
      if (bodies_.exists(id) && mode_->on_crushed(match_, match_.body(id))) remove_body(id, Removal::crushed);
    });
  }
  handle_contacts();
}

void MatchState::respawn_players() {
  for (const auto& [id, seat] : roster_.seats()) {
    if (seat.body == BodyId::none && seat.respawn && *seat.respawn <= world_->tick()) spawn_player(id);
  }
}

void MatchState::end_round_if_time_is_up() {
  if (!rounds_.time_is_up(world_->tick())) return;
  if (!call_mode([&] { mode_->on_time_up(match_); })) return;
  std::vector<std::pair<std::int64_t, Team>> teams;
  std::vector<std::pair<std::int64_t, PlayerId>> players;
  for (const Team team : game_->def().player_teams()) teams.emplace_back(rounds_.status().score(team), team);
  for (const auto& [id, seat] : roster_.seats()) players.emplace_back(seat.info.score, id);
  end_round(sole_leader(teams), teams.empty() ? sole_leader(players) : PlayerId::none, "time");
}

void MatchState::save_changes() {
  const int second = game_->def().tick_rate;
  storage_.documents().save_some(world_->tick(), second, script());
  storage_.flush();
  for (Leaderboard& board : storage_.leaderboards().take_changes(world_->tick(), second))
    publish(std::move(board));
  check_documents();
}

void MatchState::save_all() {
  storage_.documents().save_all(script());
  storage_.flush();
  if (const std::string error = storage_.documents().take_error(); !error.empty()) observer_.on_print(error);
}

void MatchState::check_documents() {
  if (const std::string error = storage_.documents().take_error(); !error.empty())
    call_mode([&] { throw sim::ScriptError(game_->mode + ": " + error); });
}

void MatchState::publish_changes() {
  for (PlayerInfo& player : roster_.take_changes()) publish(net::PlayerEvent{std::move(player)});
  for (net::ValueEvent& change : values_.take_changes()) publish(std::move(change));
  if (published_status_ != rounds_.status()) publish(published_status_ = rounds_.status());
}

void MatchState::remove_body(BodyId id, Removal why) {
  if (!bodies_.exists(id) || !being_removed_.insert(id).second) return;
  const PlayerId player = bodies_.at(id).properties.player;
  if (const Seat* seat = roster_.find(player); seat != nullptr && seat->body == id) {
    roster_.set_body(player, BodyId::none);
    if (game_->respawn) roster_.set_respawn(player, world_->tick() + *game_->respawn);
  }
  call_mode([&] { mode_->on_remove(match_, match_.body(id), why); });
  discard_body(id, why);
  being_removed_.erase(id);
}

void MatchState::discard_body(BodyId id, Removal why) {
  observer_.on_removal(id, why);
  bodies_.remove(id);
}

void MatchState::remove_body_of(PlayerId player) {
  remove_body(roster_.at(player).body, Removal::by_mode);
  // The mode may have given the player a new body in `on_remove`. It could do so every time, so it is not
  // told again.
  const BodyId replacement = roster_.at(player).body;
  if (replacement == BodyId::none) return;
  roster_.set_body(player, BodyId::none);
  discard_body(replacement, Removal::by_mode);
}

void MatchState::set_tile(const sim::TileChange& change) {
  if (world_->store().tiles().at(change.place) == change.tile) return;
  world_->set_tile(change);
  if (navigation_) navigation_->on_tile_changed(change);
  publish(change);
}

void MatchState::end_round(Team winning_team, PlayerId winning_player, std::string_view reason) {
  if (!rounds_.end(world_->tick(), winning_team, winning_player, std::string(reason))) return;
  apply_freeze();
  RoundResult result{game_, name_, rounds_.status(), world_->tick()};
  for (const auto& [id, seat] : roster_.seats()) result.players.push_back({seat.info, seat.account});
  observer_.on_result(result);
}

void MatchState::apply_freeze() {
  for (const auto& [id, seat] : roster_.seats()) {
    if (seat.body != BodyId::none)
      bodies_.set_frozen(seat.body, rounds_.freezes_players(), rounds_.freeze_ends());
  }
}

void MatchState::publish(decltype(net::GameEvent::content) content, PlayerId only_player, Team only_team) {
  observer_.on_event({{world_->tick(), std::move(content)}, only_player, only_team});
}

sim::Rewind MatchState::rewind_for(const sim::Body* as) const {
  const Seat* seat = as != nullptr ? roster_.find(as->properties.player) : nullptr;
  if (seat == nullptr) return {};
  const net::View view = seat->input.view;
  return {[this, as, view](const sim::Body& target) {
            return lag_compensator_.rewind(world_->store(), *as, view, target);
          },
          lag_compensator_.max_displacement(view)};
}

}  // namespace tilewire::match
