#include "session/interpolator.hpp"

#include <algorithm>

#include "sim/bodies/path.hpp"
#include "sim/bodies/perspective.hpp"
#include "sim/math/units.hpp"

namespace tilewire::sdk {
namespace {

/// A correction shrinks to about a third in this time.
constexpr double fade_seconds = 0.08;
/// A larger one is not a correction, and gliding there would look worse than a jump.
constexpr float largest_correction = 4;
constexpr float smallest_correction = 1e-4F;

}  // namespace

// A shot has no id until the server confirms it, but both ends know its shooter, tick and weapon.
std::uint64_t Interpolator::key_of(const sim::BodyProperties& properties) const {
  if (properties.owner != from_.player || from_.predictor == nullptr || properties.weapon >= sim::max_weapons)
    return number(properties.id);
  const auto shot =
      static_cast<std::uint32_t>(number(properties.born)) * sim::max_weapons + properties.weapon;
  return std::uint64_t{number(properties.shooter)} << 32 | (shot & 0xFFFFFFFF);
}

sim::Motion Interpolator::predicted_motion(const sim::Body& body, Moment moment) const {
  const double share = moment.predicted - static_cast<double>(number(from_.predictor->store().tick()) - 1);
  sim::Motion motion =
      sim::between(body.before, body.motion, static_cast<float>(std::clamp(share, 0.0, 1.0)));
  motion.velocity = body.motion.velocity;
  if (!body.kind->shape_turns()) motion.angle = body.motion.angle;
  return motion;
}

std::optional<Interpolator::Pose> Interpolator::pose_of(const SnapshotBuffer::RemoteBody& remote,
                                                        Moment moment) const {
  const sim::BodyProperties& properties = remote.properties;
  const sim::Kind& kind = from_.def->kinds[properties.kind];
  const Predictor* predictor = from_.predictor;
  const double platform_time = predictor != nullptr ? moment.predicted : moment.drawn;
  const bool mine =
      predictor != nullptr && (properties.player == from_.player || properties.owner == from_.player);
  if (remote.removal && (mine || sim::as_double(remote.removal->first) <= moment.drawn)) return std::nullopt;
  if (predictor != nullptr && predictor->why_removed(properties.id)) return std::nullopt;

  Pose pose{key_of(properties), &properties, &remote};
  if (is_anchored(kind, properties)) {
    pose.motion = anchored_motion(*from_.def, properties, platform_time);
    return pose;
  }
  const std::optional<SnapshotBuffer::Sample> past = from_.snapshots->sample(remote, moment.drawn);
  if (past) {
    pose.motion = past->motion;
    if (const SnapshotBuffer::RemoteBody* platform = from_.snapshots->find(past->riding)) {
      pose.riding = past->riding;
      pose.platform_lead = anchored_motion(*from_.def, platform->properties, platform_time).position -
                           anchored_motion(*from_.def, platform->properties, moment.drawn).position;
    }
  }
  float weight = 0;
  if (const sim::Body* body = predictor != nullptr ? predictor->store().find(properties.id) : nullptr) {
    const sim::Motion predicted = predicted_motion(*body, moment);
    weight = 1;
    if (!mine && predictor->own() != nullptr) {
      const Rect own = sim::bounds(*predictor->own()->kind, predicted_motion(*predictor->own(), moment));
      weight = sim::nearness(kind, sim::distance(own, sim::bounds(kind, predicted)));
    }
    if (!past && weight < 1) return std::nullopt;
    pose.motion = weight == 1 ? predicted : sim::between(pose.motion, predicted, weight);
  } else if (!past) {
    return std::nullopt;
  }
  pose.platform_lead = pose.platform_lead * (1 - weight);
  pose.motion.position += pose.platform_lead;
  return pose;
}

void Interpolator::pose_all(Moment moment) {
  poses_.clear();
  for (const auto& [id, remote] : from_.snapshots->bodies()) {
    if (const std::optional<Pose> pose = pose_of(remote, moment)) poses_.push_back(*pose);
  }
  if (from_.predictor == nullptr) return;
  for (const auto& body : from_.predictor->store().bodies()) {
    if (number(body->id()) >= sim::first_predicted_id)
      poses_.push_back(
          {key_of(body->properties), &body->properties, nullptr, predicted_motion(*body, moment)});
  }
}

void Interpolator::absorb_corrections() {
  pose_all(last_);
  for (const Pose& pose : poses_) {
    const auto found = trails_.find(pose.key);
    if (found == trails_.end()) continue;
    Trail& trail = found->second;
    trail.offset += trail.raw.position - pose.motion.position;
    trail.angle_offset += std::remainder(trail.raw.angle - pose.motion.angle, 360.0F);
    trail.riding = pose.riding;
    trail.platform_lead = pose.platform_lead;
  }
}

sim::Motion Interpolator::smooth(const Pose& pose, float kept) {
  const auto [entry, is_new] = trails_.try_emplace(pose.key);
  Trail& trail = entry->second;
  if (!is_new && trail.riding != pose.riding) trail.offset += trail.platform_lead - pose.platform_lead;
  const float size = length(trail.offset);
  const bool jumps = trail.teleports != pose.properties->teleports || size > largest_correction;
  const bool faces = from_.def->kinds[pose.properties->kind].move.has_value();
  trail = {.identity = sim::Identity::of(*pose.properties),
           .raw = pose.motion,
           .teleports = pose.properties->teleports,
           .riding = pose.riding,
           .platform_lead = pose.platform_lead,
           .offset = jumps || size < smallest_correction ? Vec2{} : trail.offset * kept,
           .angle_offset = jumps || faces || std::abs(trail.angle_offset) < smallest_correction
                               ? 0
                               : trail.angle_offset * kept,
           .frame = frame_};
  return {pose.motion.position + trail.offset, pose.motion.velocity, pose.motion.angle + trail.angle_offset};
}

void Interpolator::paint(Moment moment, double elapsed_seconds, const std::vector<net::ExactState>& exact,
                         ViewState& out) {
  last_ = moment;
  ++frame_;
  pose_all(moment);
  const auto kept = static_cast<float>(std::exp(-elapsed_seconds / fade_seconds));
  out.bodies.clear();
  for (const Pose& pose : poses_) {
    BodyView& view = out.bodies.emplace_back(describe(*pose.properties, *from_.def));
    place(view, smooth(pose, kept), *from_.def);
    view.key = pose.key;
    view.own = from_.player != PlayerId::none && view.player == from_.player;
    view.server_position = view.position;
    if (pose.remote == nullptr) {
      view.id = BodyId::none;
    } else if (const auto state = std::ranges::find(exact, view.id, &net::ExactState::id);
               state != exact.end()) {
      view.server_position = state->motion.position;
    } else if (const auto newest = from_.snapshots->sample(*pose.remote, sim::as_double(moment.newest))) {
      view.server_position = newest->motion.position;
    }
  }
  hang_carried(out);
  report_removed(moment, out);
}

void Interpolator::hang_carried(ViewState& out) const {
  for (std::size_t i = 0; i < out.bodies.size(); ++i) {
    BodyView& view = out.bodies[i];
    if (view.carrier == BodyId::none) continue;
    const auto carrier = std::ranges::find(out.bodies, view.carrier, &BodyView::id);
    if (carrier != out.bodies.end())
      place(view, {carrier->position + poses_[i].properties->carry_offset, carrier->velocity, view.angle},
            *from_.def);
  }
}

void Interpolator::report_removed(Moment moment, ViewState& out) {
  if (trails_.size() == poses_.size()) return;
  std::erase_if(trails_, [&](const auto& entry) {
    const Trail& trail = entry.second;
    if (trail.frame == frame_) return false;
    const sim::Identity& identity = trail.identity;
    const auto remote = from_.snapshots->bodies().find(identity.id);
    const auto gone = remote != from_.snapshots->bodies().end() ? remote->second.removal : std::nullopt;
    const Removal predicted = from_.predictor != nullptr
                                  ? from_.predictor->why_removed(identity.id).value_or(Removal::by_mode)
                                  : Removal::by_mode;
    Party party = identity.party(*from_.def);
    if (number(identity.id) >= sim::first_predicted_id)
      party = Party({.kind = party.kind(), .team = party.team(), .owner = party.owner()});
    out.events.emplace_back(
        gone ? gone->first : Tick{static_cast<std::int64_t>(moment.predicted)},
        BodyRemoved{std::move(party), trail.raw.position + trail.offset, gone ? gone->second : predicted});
    return true;
  });
}

}  // namespace tilewire::sdk
