#include "session/predictor.hpp"

#include <algorithm>
#include <utility>

#include "sim/bodies/path.hpp"
#include "sim/math/units.hpp"

namespace tilewire::sdk {
namespace {

/// A static body that comes or goes further than this from all that was predicted needs no replay.
constexpr float replay_range = sim::max_tiles_per_tick;
/// A shot and its target both move in a tick.
constexpr float ghost_range = 2 * sim::max_tiles_per_tick;

const sim::BodyState* find(const std::vector<sim::BodyState>& exact, BodyId id) {
  const auto found = std::ranges::lower_bound(exact, id, {}, &sim::BodyState::id);
  return found != exact.end() && found->id == id ? &*found : nullptr;
}

}  // namespace

Predictor::Predictor(std::shared_ptr<const sim::CompiledWorld> compiled, PlayerId player,
                     const SnapshotBuffer& snapshots, const InputLog& inputs)
    : player_(player),
      snapshots_(&snapshots),
      inputs_(&inputs),
      world_(std::move(compiled),
             {.ids = sim::BodyIds::for_prediction(), .only_shooter = player, .measures_impulses = false}) {}

std::optional<Removal> Predictor::why_removed(BodyId id) const {
  const auto found = removed_.find(id);
  return found == removed_.end() ? std::nullopt : std::optional(found->second);
}

void Predictor::set_tile(const sim::TileChange& change) {
  broken_tiles_.erase(change.place);
  if (world_.store().tiles().at(change.place) != change.tile) world_.store().set_tile(change);
  tiles_changed_ = true;
}

void Predictor::mend_tiles_through(Tick tick) { mend_tiles(Tick{}, tick); }

void Predictor::mend_tiles(Tick first, Tick last) {
  std::erase_if(broken_tiles_, [&](const auto& entry) {
    if (entry.second.tick < first || entry.second.tick > last) return false;
    world_.store().set_tile({entry.first, entry.second.tile});
    tiles_changed_ = true;
    return true;
  });
}

std::optional<Predictor::Score> Predictor::score(Tick tick, const std::vector<sim::BodyState>& exact) const {
  const auto first = std::ranges::find(first_, tick, &FirstPrediction::tick);
  const sim::BodyState* real = first == first_.end() ? nullptr : find(exact, first->body);
  if (real == nullptr) return std::nullopt;
  return Score{real->motion == first->motion, length(real->motion.position - first->motion.position)};
}

std::vector<std::pair<BodyId, std::uint32_t>> Predictor::bodies_to_simulate(
    const std::vector<sim::BodyState>& exact) const {
  std::vector<std::pair<BodyId, std::uint32_t>> simulated;
  if (exact.empty()) return simulated;
  const auto add = [&](BodyId id) {
    const SnapshotBuffer::RemoteBody* remote = snapshots_->find(id);
    if (remote != nullptr && !outlasts_rollback(remote->properties))
      simulated.emplace_back(id, remote->revision);
  };
  std::ranges::for_each(exact, add, &sim::BodyState::id);
  std::ranges::for_each(anchored_, add);
  std::ranges::sort(simulated);
  simulated.erase(std::unique(simulated.begin(), simulated.end()), simulated.end());
  return simulated;
}

bool Predictor::is_near_prediction(const sim::Body& body) const {
  const Rect around = sim::grown(body.bounds(), replay_range);
  return std::ranges::any_of(
      frames_, [&](const Frame& frame) { return frame.area && sim::overlap(*frame.area, around); });
}

bool Predictor::update_anchored_body(BodyId id) {
  sim::BodyStore& store = world_.store();
  const SnapshotBuffer::RemoteBody* remote = snapshots_->find(id);
  const bool stays = remote != nullptr && outlasts_rollback(remote->properties);
  if (remote != nullptr && !stays &&
      is_anchored(world_.def().kinds[remote->properties.kind], remote->properties)) {
    anchored_.insert(id);
  } else {
    anchored_.erase(id);
  }

  sim::Body* old = store.find(id);
  const bool was_near = old != nullptr && outlasts_rollback(old->properties) && is_near_prediction(*old);
  if (!stays) {
    if (old != nullptr && outlasts_rollback(old->properties)) store.remove(*old);
    return was_near;
  }
  store.restore(remote->properties, {id, anchored_motion(world_.def(), remote->properties, 0)});
  return was_near || is_near_prediction(*store.find(id));
}

void Predictor::reconcile(Tick tick, const std::vector<sim::BodyState>& exact,
                          const std::set<BodyId>& changed) {
  while (!frames_.empty() && frames_.front().tick < tick) frames_.pop_front();
  while (!first_.empty() && first_.front().tick <= tick) first_.pop_front();
  bool surroundings_changed = tiles_changed_;
  for (const BodyId id : changed) surroundings_changed = update_anchored_body(id) || surroundings_changed;
  auto simulated = bodies_to_simulate(exact);
  // A predicted removal is checked again with every snapshot, until the server confirms it.
  const bool as_predicted =
      !frames_.empty() && frames_.front().tick == tick && frames_.front().states == exact;
  if (as_predicted && simulated == simulated_ && !surroundings_changed && removed_.empty()) return;

  const Tick reached = world_.tick();
  simulated_ = std::move(simulated);
  roll_back(tick, exact);
  while (world_.tick() < reached) step();
}

void Predictor::roll_back(Tick tick, const std::vector<sim::BodyState>& exact) {
  mend_tiles(tick + 1, world_.tick());
  tiles_changed_ = false;
  frames_.clear();
  for (const auto& [id, why] : removed_) update_anchored_body(id);
  // A body stays removed if the server has removed it too, so that it is not drawn again in the past. So does
  // an own shot that the snapshot no longer lists, even if the packet with its removal was lost.
  std::erase_if(removed_, [&](const auto& entry) {
    const SnapshotBuffer::RemoteBody* remote = snapshots_->find(entry.first);
    if (remote == nullptr) return !snapshots_->bodies().contains(entry.first);
    return remote->properties.owner != player_ ||
           is_anchored(world_.def().kinds[remote->properties.kind], remote->properties) ||
           find(exact, entry.first) != nullptr;
  });
  own_ = BodyId::none;
  sim::WorldState state{tick};
  state.bodies.reserve(simulated_.size());
  for (const auto& [id, revision] : simulated_) {
    const sim::BodyProperties& properties = snapshots_->find(id)->properties;
    const sim::BodyState* sent = find(exact, id);
    state.bodies.push_back({&properties, sent != nullptr
                                             ? *sent
                                             : sim::BodyState{id, anchored_motion(world_.def(), properties,
                                                                                  sim::as_double(tick))}});
    if (properties.player == player_) own_ = id;
  }
  std::deque<sim::BodyProperties> stand_ins;
  add_stand_ins(state, stand_ins);
  world_.restore(state);
}

void Predictor::add_stand_ins(sim::WorldState& state, std::deque<sim::BodyProperties>& properties) const {
  std::set<BodyId> missing;
  for (const auto& [id, revision] : simulated_) {
    for (const BodyId other : snapshots_->joints().neighbours_of(id)) missing.insert(other);
  }
  for (const auto& [id, revision] : simulated_) missing.erase(id);
  for (const BodyId id : missing) {
    const SnapshotBuffer::RemoteBody* remote = snapshots_->find(id);
    if (remote == nullptr || outlasts_rollback(remote->properties)) continue;
    const std::optional<SnapshotBuffer::Sample> sample =
        snapshots_->sample(*remote, sim::as_double(state.tick));
    if (!sample || !sim::in_world(sample->motion.position)) continue;
    properties.emplace_back(remote->properties).type = BodyType::kinematic;
    const sim::Motion still{.position = sample->motion.position, .angle = sample->motion.angle};
    state.bodies.push_back({&properties.back(), {id, still.rounded()}});
  }
  std::ranges::sort(state.bodies, {}, [](const sim::WorldState::Entry& entry) { return entry.state.id; });
}

void Predictor::advance_to(Tick tick, ViewState& out) {
  while (world_.tick() < tick) {
    step();
    if (world_.tick() <= newest_tick_) continue;
    newest_tick_ = world_.tick();
    const sim::Body* body = own();
    if (body == nullptr || body->last_fired != world_.tick()) continue;
    for (std::size_t i = 0; i < body->kind->weapons.size(); ++i) {
      if (body->rollback.cooldowns[i] != body->kind->weapons[i].cooldown) continue;
      const WeaponFired fired{static_cast<int>(i), body->before.position, direction(body->motion.angle)};
      out.events.emplace_back(world_.tick(), fired);
      out.play_own_shot(world_.tick(), *body->kind, fired);
    }
  }
}

void Predictor::step() {
  // A body that the last step wanted removed has stayed until now, so that it is drawn reaching its target.
  for (const BodyId id : world_.pending_removals()) {
    sim::Body* body = world_.store().find(id);
    if (body == nullptr || !body->pending_removal) continue;
    removed_[id] = *body->pending_removal;
    world_.store().remove(*body);
  }
  if (sim::Body* body = world_.store().find(own_))
    body->rollback.command = inputs_->command_at(world_.tick() + 1, world_.def());
  add_ghosts();
  try {
    world_.step();
  } catch (...) {
    // A rollback would take a ghost that stayed for the real body.
    remove_ghosts();
    throw;
  }
  remove_ghosts();
  for (const sim::TileChange& broken : world_.broken_tiles()) {
    broken_tiles_[broken.place] = {broken.tile, world_.tick()};
    world_.store().set_tile({broken.place, {}});
  }
  record_prediction();
}

void Predictor::remove_ghosts() {
  for (const BodyId id : ghosts_) world_.store().remove(*world_.store().find(id));
  ghosts_.clear();
}

// A shot soon flies beyond the simulated bodies. Distant bodies near it are therefore added as ghosts, at
// their extrapolated positions, so that it ends where it will end on the server.
void Predictor::add_ghosts() {
  std::vector<Rect> shots;
  for (const sim::Body* body : world_.store().rollback_bodies()) {
    if (body->properties.owner == player_) shots.push_back(sim::grown(body->bounds(), ghost_range));
  }
  if (shots.empty()) return;
  const auto consider = [&](const SnapshotBuffer::RemoteBody& remote) {
    const BodyId id = remote.properties.id;
    if (remote.removal || remote.keyframes.empty()) return;
    const std::optional<SnapshotBuffer::Sample> sample =
        snapshots_->sample(remote, sim::as_double(world_.tick()));
    if (!sample || !sim::in_world(sample->motion.position)) return;
    const Rect area = sim::bounds(world_.def().kinds[remote.properties.kind], sample->motion);
    if (std::ranges::none_of(shots, [&](const Rect& shot) { return sim::overlap(shot, area); }) ||
        world_.store().find(id) != nullptr || removed_.contains(id))
      return;
    world_.store().add(remote.properties, sample->motion.rounded(), true);
    ghosts_.push_back(id);
  };
  for (const auto& [id, remote] : snapshots_->active()) consider(*remote);
  for (const Rect& shot : shots) snapshots_->visit_resting(shot, consider);
}

void Predictor::record_prediction() {
  Frame& frame = frames_.emplace_back(Frame{world_.tick()});
  for (const sim::Body* body : world_.store().rollback_bodies()) {
    if (is_anchored(*body->kind, body->properties)) continue;
    frame.area = frame.area ? sim::joined(*frame.area, body->bounds()) : body->bounds();
    if (!body->pending_removal) frame.states.push_back(sim::BodyStore::state_of(*body, body->id() == own_));
  }
  const sim::Body* body = own();
  if (body != nullptr && (first_.empty() || first_.back().tick < world_.tick()))
    first_.push_back({world_.tick(), own_, body->motion.rounded()});
}

}  // namespace tilewire::sdk
