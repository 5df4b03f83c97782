// The methods of `MatchState` that set up a world: for a round, another map, or a reloaded game.
#include <algorithm>
#include <utility>

#include "base/internal_key.hpp"
#include "match/game/match_state.hpp"
#include "match/game/navigation.hpp"
#include "script/script_mode.hpp"

namespace tilewire::match {
namespace {

std::vector<content::ConfigNode> merged_rules(const MatchState::Setup& setup) {
  std::vector<content::ConfigNode> entries = setup.rules;
  for (const content::ConfigNode& entry : setup.game->rules) {
    if (std::ranges::find(entries, entry.key, &content::ConfigNode::key) == entries.end())
      entries.push_back(entry);
  }
  return entries;
}

std::unique_ptr<Mode> make_compiled_mode(const MatchState::Setup& setup) {
  Settings settings(content::ConfigNode{.items = merged_rules(setup)}.settings(), setup.game->mode_place);
  std::unique_ptr<Mode> mode = setup.mode.create(settings);
  settings.refuse_unread(InternalKey{});
  return mode;
}

}  // namespace

void MatchState::set_up_mode(const Setup& setup) {
  failure_.reset();
  call_mode([&] {
    if (!setup.game->has_lua_rules()) {
      mode_ = make_compiled_mode(setup);
      return;
    }
    if (!mode_) mode_ = std::make_unique<lua::ScriptMode>(setup.game, match_, observer_.on_print);
    script()->load(setup.game, merged_rules(setup));
  });
}

bool MatchState::keeps_script(const content::Game& game) const {
  if (script() == nullptr || game.mode != game_->mode) return false;
  // What has paused the match may be left over from older rules, such as a timer's function.
  const bool is_retry = failure_ && game.world_digest == game_->world_digest && script()->has_files_of(game);
  return !is_retry;
}

bool MatchState::differs_only_in_rules(const content::Game& game) const {
  return keeps_script(game) && game.world_digest == game_->world_digest;
}

void MatchState::reload_rules(const Setup& setup) {
  set_up_mode(setup);
  if (missed_.start) {
    roster_.clear_scores();
    set_up_world();
  } else {
    call_mode([&] { script()->on_reload(); });
  }
  catch_up_mode();
}

void MatchState::change_game(const Setup& setup) {
  const bool keeps_mode = keeps_script(*setup.game);
  next_map_.reset();
  clear_world();
  if (!keeps_mode) {
    storage_.documents().save_all(script());
    storage_.leaderboards().forget_callbacks();
    mode_.reset();
    roster_.forget_welcomes();
  }
  replace_world(setup.game);
  storage_.leaderboards().use_boards(game_->leaderboards);
  rounds_ = Rounds(*game_, rounds_.status().round);
  roster_.clear_scores();
  set_up_mode(setup);
  set_up_world();
  catch_up_mode();
  publish_changes();
  observer_.on_enter_world();
}

void MatchState::move_to_map(const std::shared_ptr<const content::Game>& game) {
  call_mode([&] { mode_->on_map_unload(match_, game->map_name); });
  clear_world();
  replace_world(game);
  set_up_world();
  call_mode([&] { mode_->on_map_load(match_); });
  publish_changes();
  observer_.on_enter_world();
}

void MatchState::replace_world(const std::shared_ptr<const content::Game>& game) {
  observer_.on_leave_world(*game);
  navigation_.reset();
  roster_.move_to_game(*game_, *game);
  world_ = std::make_unique<sim::ServerWorld>(game->compiled, *world_);
  bodies_ = Bodies(*world_);
  lag_compensator_ = LagCompensator(game->max_rewind);
  game_ = game;
}

void MatchState::advance_round() {
  const int round = rounds_.status().round;
  const Rounds::Change change = rounds_.advance(world_->tick(), roster_.seats().size());
  if (change == Rounds::Change::new_round) {
    roster_.clear_scores();
    // A round that starts after the wait for players stays on its map.
    const auto game = rounds_.status().round != round ? content::with_next_map(game_) : game_;
    game != game_ ? move_to_map(game) : set_up_world();
  }
  if (change != Rounds::Change::none) apply_freeze();
}

void MatchState::clear_world() {
  std::vector<BodyId> old;
  for (const auto& body : world_->store().bodies()) old.push_back(body->id());
  for (auto id = old.rbegin(); id != old.rend(); ++id) discard_body(*id, Removal::by_mode);
  roster_.leave_world();
  handle_contacts();
  timers_.clear();
  for (const PlayerId player : questions_.take_back_all())
    publish(Message{std::string(Questions::question_name)}, player);
  const sim::TileMap& tiles = world_->store().tiles();
  while (!tiles.changes().empty()) {
    const sim::TilePlace place = tiles.changes().begin()->first;
    set_tile({place, tiles.original(place)});
  }
}

void MatchState::set_up_world() {
  world_->start_recycling();
  clear_world();
  std::vector<BodyId> placed;
  for (const content::Placement& placement : game_->placements) {
    sim::BodyProperties properties = sim::BodyProperties::of(game_->def(), placement.kind);
    properties.tag = placement.tag;
    placed.push_back(bodies_.spawn(std::move(properties), placement.motion,
                                   placement.object ? &game_->objects[*placement.object] : nullptr));
  }
  for (const BodyId id : placed) add_joints_of_kind(id);
  missed_.start = !call_mode([&] { mode_->on_start(match_); });
  world_->finish_recycling();
  for (const auto& [id, seat] : roster_.seats()) {
    if (seat.welcomed && seat.needs_first_body()) spawn_player(id);
  }
}

}  // namespace tilewire::match
