#include "session/interpolator.hpp"

#include <algorithm>
#include <utility>

#include "sim/bodies/path.hpp"
#include "sim/bodies/perspective.hpp"
#include "sim/math/units.hpp"
#include "sim/store/step_values.hpp"

namespace tilewire::sdk {
namespace {

/// The remaining error of a correction shrinks to about a third in this time.
constexpr double fade_seconds = 0.08;
/// A body jumps at once over a longer distance than this, in tiles, because sliding so far would look worse.
constexpr float largest_correction = 4;
constexpr float smallest_correction = 1e-4F;
/// A body whose whole life falls between two frames is drawn in the second, unless that is this much too
/// late.
constexpr double longest_lateness_seconds = 0.25;

using Drawn = SnapshotBuffer::Drawn;

/// A platform is drawn on the straight line between two ticks, as its riders are, also where its path turns.
sim::Motion anchored_between_ticks(const sim::WorldDef& def, const sim::BodyProperties& properties,
                                   double tick) {
  sim::Motion motion = anchored_motion(def, properties, std::ceil(tick));
  motion.position -= motion.velocity * (static_cast<float>(std::ceil(tick) - tick) * def.dt());
  return motion;
}

}  // namespace

// A predicted shot has no id until the server confirms it. So the key of a player's own shot is made from its
// shooter, tick, weapon and pellet, which both ends know.
std::uint64_t Interpolator::key_of(const sim::BodyProperties& properties) const {
  if (properties.owner != sources_.player || sources_.predictor == nullptr ||
      properties.weapon >= sim::max_weapons)
    return number(properties.id);
  const auto shot =
      (static_cast<std::uint32_t>(number(properties.born)) * sim::max_weapons + properties.weapon) *
          sim::max_pellets +
      properties.pellet;
  // A key has at most 53 bits, so that it fits a JavaScript number.
  constexpr std::uint64_t shooters = 1 << 20;
  return (number(properties.shooter) % shooters + 1) << 32 | (shot & 0xFFFFFFFF);
}

sim::Motion Interpolator::predicted_motion(const sim::Body& body, FrameTime time) const {
  const double fraction =
      time.predicted - static_cast<double>(number(sources_.predictor->store().tick()) - 1);
  sim::Motion motion =
      sim::between(body.before, body.motion, static_cast<float>(std::clamp(fraction, 0.0, 1.0)));
  motion.velocity = body.motion.velocity;
  if (!body.kind->shape_turns()) motion.angle = body.motion.angle;
  return motion;
}

std::optional<sim::Motion> Interpolator::motion_ahead(const SnapshotBuffer::RemoteBody& remote,
                                                      FrameTime time) const {
  if (sources_.predictor == nullptr) return std::nullopt;
  if (const sim::Body* body = sources_.predictor->store().find(remote.properties.id))
    return predicted_motion(*body, time);
  if (!remote.flies_straight || !own_bounds_ || is_own(remote.properties)) return std::nullopt;
  const std::optional<SnapshotBuffer::Sample> sample = sources_.snapshots->sample(remote, time.predicted);
  return sample ? std::optional(sample->motion) : std::nullopt;
}

bool Interpolator::is_own(const sim::BodyProperties& properties) const {
  return sources_.predictor != nullptr &&
         (properties.player == sources_.player || properties.owner == sources_.player);
}

bool Interpolator::was_predicted(const sim::BodyProperties& properties) const {
  if (!is_own(properties) || properties.weapon >= sim::max_weapons) return false;
  // A body that the player owns but does not control, such as a turret, fires shots that are not predicted.
  const SnapshotBuffer::RemoteBody* shooter = sources_.snapshots->find(properties.shooter);
  return shooter == nullptr || shooter->properties.player == sources_.player;
}

bool Interpolator::is_gone_at_predicted_time(const SnapshotBuffer::RemoteBody& remote) const {
  return (remote.removal && is_own(remote.properties)) ||
         (sources_.predictor != nullptr && sources_.predictor->why_removed(remote.properties.id));
}

bool Interpolator::is_late(const SnapshotBuffer::RemoteBody& remote, FrameTime time) const {
  if (remote.drawn != Drawn::not_yet) return remote.drawn == Drawn::late;
  const sim::BodyProperties& properties = remote.properties;
  if (sources_.predictor == nullptr || was_predicted(properties)) return false;
  // An attached body is drawn at its carrier on either timeline, so it may take the one that shows more of
  // it.
  const std::optional<std::int32_t>& lifetime = sources_.def->kinds[properties.kind].lifetime;
  const bool mostly_over = properties.carrier != BodyId::none && lifetime &&
                           2 * (time.predicted - sim::as_double(properties.born)) > *lifetime;
  return mostly_over || is_gone_at_predicted_time(remote);
}

bool Interpolator::is_gone_in_the_past(const SnapshotBuffer::RemoteBody& remote, FrameTime time) const {
  if (!remote.removal) return false;
  const bool needs_a_frame = remote.drawn == Drawn::not_yet && remote.removal->second != Removal::out_of_view;
  const double lateness = needs_a_frame ? longest_lateness_seconds * sources_.def->tick_rate : 0;
  return sim::as_double(remote.removal->first) + lateness <= time.interpolated;
}

std::optional<Interpolator::RenderBody> Interpolator::sample_body(const SnapshotBuffer::RemoteBody& remote,
                                                                  FrameTime time) const {
  const sim::BodyProperties& properties = remote.properties;
  const sim::Kind& kind = sources_.def->kinds[properties.kind];
  const Predictor* predictor = sources_.predictor;
  const double platform_time = predictor != nullptr ? time.predicted : time.interpolated;
  const bool late = is_late(remote, time);
  if (is_gone_in_the_past(remote, time) || (!late && is_gone_at_predicted_time(remote))) return std::nullopt;

  RenderBody result{.key = key_of(properties), .properties = &properties, .remote = &remote, .late = late};
  if (is_anchored(kind, properties)) {
    result.motion = anchored_between_ticks(*sources_.def, properties, platform_time);
    return result;
  }
  const double past_time =
      remote.removal ? std::min(time.interpolated, sim::as_double(remote.removal->first)) : time.interpolated;
  const std::optional<SnapshotBuffer::Sample> past = sources_.snapshots->sample(remote, past_time);
  if (past) {
    result.motion = past->motion;
    if (const SnapshotBuffer::RemoteBody* platform = sources_.snapshots->find(past->riding)) {
      result.riding = past->riding;
      result.platform_lead = anchored_motion(*sources_.def, platform->properties, platform_time).position -
                             anchored_motion(*sources_.def, platform->properties, time.interpolated).position;
    }
  }
  float weight = 0;
  if (const std::optional<sim::Motion> ahead = late ? std::nullopt : motion_ahead(remote, time)) {
    const sim::Motion& predicted = *ahead;
    weight = is_own(properties) || !own_bounds_
                 ? 1
                 : sim::nearness(kind, sim::distance(*own_bounds_, sim::bounds(kind, predicted)));
    if (!past && weight < 1) return std::nullopt;
    result.motion = weight == 1 ? predicted : sim::between(result.motion, predicted, weight);
  } else if (!past) {
    return std::nullopt;
  }
  result.platform_lead = result.platform_lead * (1 - weight);
  result.motion.position += result.platform_lead;
  return result;
}

void Interpolator::take_up_woken_bodies() {
  if (sources_.predictor != nullptr) {
    for (const auto& [id, why] : sources_.predictor->removed()) sources_.snapshots->wake(id);
  }
  for (const BodyId id : sources_.snapshots->take_woken()) {
    views_.note_woken(id);
    auto state = resting_.extract(number(id));
    if (state.empty()) continue;
    state.key() = state.mapped().key;
    smoothing_.insert(std::move(state));
  }
}

void Interpolator::start_resting(BodyId id, std::uint64_t key) {
  sources_.snapshots->start_resting(id);
  auto state = smoothing_.extract(key);
  if (state.empty()) return;
  state.key() = number(id);
  resting_.insert(std::move(state));
}

void Interpolator::sample_bodies(FrameTime time) {
  take_up_woken_bodies();
  const sim::Body* own = sources_.predictor != nullptr ? sources_.predictor->own() : nullptr;
  own_bounds_ =
      own != nullptr ? std::optional(sim::bounds(*own->kind, predicted_motion(*own, time))) : std::nullopt;
  render_bodies_.clear();
  for (const auto& [id, remote] : sources_.snapshots->active()) {
    if (const std::optional<RenderBody> sampled = sample_body(*remote, time))
      render_bodies_.push_back(*sampled);
  }
  if (sources_.predictor == nullptr) return;
  for (const sim::Body* body : sources_.predictor->store().rollback_bodies()) {
    if (number(body->id()) >= sim::first_predicted_id)
      render_bodies_.push_back(
          {key_of(body->properties), &body->properties, nullptr, predicted_motion(*body, time)});
  }
}

void Interpolator::capture_corrections() {
  sample_bodies(last_time_);
  for (const RenderBody& body : render_bodies_) {
    const auto found = smoothing_.find(body.key);
    if (found == smoothing_.end()) continue;
    SmoothingState& state = found->second;
    state.offset += state.unsmoothed.position - body.motion.position;
    state.angle_offset += std::remainder(state.unsmoothed.angle - body.motion.angle, 360.0F);
    state.riding = body.riding;
    state.platform_lead = body.platform_lead;
  }
}

const Interpolator::SmoothingState& Interpolator::smooth(const RenderBody& body, float decay) {
  const auto [entry, is_new] = smoothing_.try_emplace(body.key);
  SmoothingState& state = entry->second;
  if (!is_new && state.riding != body.riding) state.offset += state.platform_lead - body.platform_lead;
  const float size = length(state.offset);
  const bool jumps = state.teleports != body.properties->teleports || size > largest_correction;
  const bool has_controller = sources_.def->kinds[body.properties->kind].move.has_value();
  state = {.key = body.key,
           .identity = sim::Identity::of(*body.properties),
           .unsmoothed = body.motion,
           .teleports = body.properties->teleports,
           .riding = body.riding,
           .platform_lead = body.platform_lead,
           .offset = jumps || size < smallest_correction ? Vec2{} : state.offset * decay,
           .angle_offset = jumps || has_controller || std::abs(state.angle_offset) < smallest_correction
                               ? 0
                               : state.angle_offset * decay,
           .removal = body.remote != nullptr ? body.remote->removal : std::nullopt,
           .frame = frame_};
  return state;
}

const sim::BodyProperties& Interpolator::newest(const sim::BodyProperties& properties) const {
  const bool may_differ = !properties.joints.empty() || has_step_values(sources_.def->kinds[properties.kind]);
  if (!may_differ || sources_.predictor == nullptr || outlasts_rollback(properties)) return properties;
  const sim::Body* predicted = sources_.predictor->store().find(properties.id);
  return predicted != nullptr ? predicted->properties : properties;
}

bool Interpolator::can_rest(const RenderBody& body, const SmoothingState& state, FrameTime time) const {
  if (body.remote == nullptr || &newest(*body.properties) != body.properties || state.offset != Vec2{} ||
      state.angle_offset != 0 || !sources_.snapshots->stands_still(*body.remote, time.interpolated))
    return false;
  return body.properties->type == BodyType::fixed || sources_.predictor == nullptr ||
         sources_.predictor->store().find(body.properties->id) == nullptr;
}

void Interpolator::take_back_bodies(ViewState& out) {
  out.joint_owners.clear();
  if (!out.bodies.empty()) last_frame_ = std::exchange(out.bodies, {});
}

void Interpolator::interpolate(FrameTime time, double elapsed_seconds,
                               const std::vector<sim::BodyState>& exact, ViewState& out) {
  last_time_ = time;
  ++frame_;
  sample_bodies(time);
  const auto decay = static_cast<float>(std::exp(-elapsed_seconds / fade_seconds));
  drawn_.clear();
  come_to_rest_.clear();
  for (const RenderBody& body : render_bodies_) {
    BodyView& view = drawn_.emplace_back(make_body_view(*body.properties, *sources_.def));
    const SmoothingState& smoothed = smooth(body, decay);
    const sim::Motion& motion = body.motion;
    set_motion(view,
               {motion.position + smoothed.offset, motion.velocity, motion.angle + smoothed.angle_offset},
               *sources_.def);
    if (can_rest(body, smoothed, time)) come_to_rest_.push_back(view.id);
    view.key = body.key;
    view.values = &newest(*body.properties).values;
    view.own = sources_.player != PlayerId::none && view.player == sources_.player;
    view.server_position = view.position;
    if (body.remote != nullptr && body.remote->drawn == Drawn::not_yet) {
      sources_.snapshots->set_drawn(view.id, body.late ? Drawn::late : Drawn::as_usual);
      const bool has_sounded = body.properties->shooter != BodyId::none && was_predicted(*body.properties);
      if (body.remote->seen_from_birth && !has_sounded)
        out.play(body.properties->born, sources_.def->kinds[view.look].sounds.spawn, view.position);
    }
    if (body.remote == nullptr) {
      view.id = BodyId::none;
    } else if (const auto state = std::ranges::lower_bound(exact, view.id, {}, &sim::BodyState::id);
               state != exact.end() && state->id == view.id) {
      view.server_position = state->motion.position;
    } else if (const auto newest = sources_.snapshots->sample(*body.remote, sim::as_double(time.newest))) {
      view.server_position = newest->motion.position;
    }
  }
  out.bodies = std::exchange(last_frame_, {});
  views_.update(drawn_, come_to_rest_, out.bodies);
  place_carried_bodies(out);
  for (const auto& [id, others] : sources_.snapshots->joints().owners())
    out.joint_owners.push_back(&newest(sources_.snapshots->bodies().at(id).properties));
  report_removed(time, out);
  for (const BodyId id : come_to_rest_) start_resting(id, key_of(sources_.snapshots->find(id)->properties));
}

void Interpolator::place_carried_bodies(ViewState& out) const {
  for (const sim::AttachmentTree::Link& link : sources_.snapshots->attachments().carriers_first()) {
    const std::optional<std::size_t> body = out.index_of(link.body);
    const std::optional<std::size_t> carrier = out.index_of(link.carrier);
    if (!body || !carrier) continue;
    BodyView& view = out.bodies[*body];
    const BodyView& leader = out.bodies[*carrier];
    set_motion(
        view,
        carried_motion(sources_.snapshots->bodies().at(link.body).properties, view.angle,
                       sources_.def->kinds[leader.look], {leader.position, leader.velocity, leader.angle}),
        *sources_.def);
  }
}

void Interpolator::report_removed(FrameTime time, ViewState& out) {
  if (smoothing_.size() == render_bodies_.size()) return;
  std::erase_if(smoothing_, [&](const auto& entry) {
    const SmoothingState& state = entry.second;
    if (state.frame == frame_) return false;
    const sim::Identity& identity = state.identity;
    const auto remote = sources_.snapshots->bodies().find(identity.id);
    const auto removal =
        remote != sources_.snapshots->bodies().end() ? remote->second.removal : state.removal;
    std::optional<Removal> why =
        sources_.predictor != nullptr ? sources_.predictor->why_removed(identity.id) : std::nullopt;
    if (removal) why = removal->second;
    Party party = identity.party(*sources_.def);
    if (number(identity.id) >= sim::first_predicted_id)
      party = Party({.kind = party.kind(), .team = party.team(), .owner = party.owner()});
    const Tick tick = removal ? removal->first : Tick{static_cast<std::int64_t>(time.predicted)};
    const Vec2 position = state.unsmoothed.position + state.offset;
    out.events.emplace_back(tick, BodyRemoved{std::move(party), position, why.value_or(Removal::by_mode)});
    // With no reason, it is a predicted shot that the server has not fired.
    if (why) out.play_removal(tick, identity.kind, position, *why);
    return true;
  });
}

}  // namespace tilewire::sdk
