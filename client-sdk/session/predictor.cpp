#include "session/predictor.hpp"

#include <algorithm>

#include "sim/bodies/path.hpp"
#include "sim/math/units.hpp"

namespace tilewire::sdk {
namespace {

/// A static body further than this from all that is simulated cannot be reached before the next snapshot.
constexpr float scenery_range = 32;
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
  world_.store().set_tile(change);
  tiles_changed_ = true;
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
  for (const auto& [id, remote] : snapshots_->bodies()) {
    if (remote.removal) continue;
    const sim::Kind& kind = world_.def().kinds[remote.properties.kind];
    const auto reaches = [&, &properties = remote.properties](const sim::BodyState& state) {
      const Rect scenery =
          sim::bounds(kind, {.position = properties.anchor, .angle = properties.anchor_angle});
      return kind.path || sim::distance(scenery, Rect::around(state.motion.position, {})) < scenery_range;
    };
    if (find(exact, id) != nullptr ||
        (is_anchored(kind, remote.properties) && std::ranges::any_of(exact, reaches)))
      simulated.emplace_back(id, remote.revision);
  }
  return simulated;
}

void Predictor::reconcile(Tick tick, const std::vector<sim::BodyState>& exact) {
  while (!frames_.empty() && frames_.front().tick < tick) frames_.pop_front();
  while (!first_.empty() && first_.front().tick <= tick) first_.pop_front();
  auto simulated = bodies_to_simulate(exact);
  // A predicted removal is checked again with every snapshot, until the server confirms it.
  const bool as_predicted =
      !frames_.empty() && frames_.front().tick == tick && frames_.front().states == exact;
  if (as_predicted && simulated == simulated_ && !tiles_changed_ && removed_.empty()) return;

  const Tick reached = world_.tick();
  simulated_ = std::move(simulated);
  roll_back(tick, exact);
  while (world_.tick() < reached) step();
}

void Predictor::roll_back(Tick tick, const std::vector<sim::BodyState>& exact) {
  tiles_changed_ = false;
  frames_.clear();
  // An own shot that the snapshot no longer lists stays removed, even if the packet with its removal was
  // lost.
  std::erase_if(removed_, [&](const auto& entry) {
    const SnapshotBuffer::RemoteBody* remote = snapshots_->find(entry.first);
    return remote == nullptr || remote->properties.owner != player_ || find(exact, entry.first) != nullptr;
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
  world_.restore(state);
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
  world_.store().remove_if([&](const sim::Body& body) {
    if (body.pending_removal) removed_[body.id()] = *body.pending_removal;
    return body.pending_removal.has_value();
  });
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
  record_prediction();
}

void Predictor::remove_ghosts() {
  world_.store().remove_if([](const sim::Body& body) { return body.ghost; });
}

// A shot soon flies beyond the simulated bodies. Distant bodies near it are therefore added as ghosts, at
// their extrapolated positions, so that it ends where it will end on the server.
void Predictor::add_ghosts() {
  std::vector<Rect> shots;
  for (const auto& body : world_.store().bodies()) {
    if (body->properties.owner == player_) shots.push_back(sim::grown(body->bounds(), ghost_range));
  }
  if (shots.empty()) return;
  for (const auto& [id, remote] : snapshots_->bodies()) {
    if (remote.removal || remote.keyframes.empty() || world_.store().find(id) != nullptr ||
        removed_.contains(id))
      continue;
    const std::optional<SnapshotBuffer::Sample> sample =
        snapshots_->sample(remote, sim::as_double(world_.tick()));
    if (!sample || !sim::in_world(sample->motion.position)) continue;
    const Rect area = sim::bounds(world_.def().kinds[remote.properties.kind], sample->motion);
    if (std::ranges::any_of(shots, [&](const Rect& shot) { return sim::overlap(shot, area); })) {
      world_.store().add(remote.properties, sample->motion.rounded(), true);
    }
  }
}

void Predictor::record_prediction() {
  Frame& frame = frames_.emplace_back(Frame{world_.tick()});
  for (const auto& body : world_.store().bodies()) {
    if (!body->pending_removal && !is_anchored(*body->kind, body->properties))
      frame.states.push_back(body->state());
  }
  const sim::Body* body = own();
  if (body != nullptr && (first_.empty() || first_.back().tick < world_.tick()))
    first_.push_back({world_.tick(), own_, body->motion.rounded()});
}

}  // namespace tilewire::sdk
