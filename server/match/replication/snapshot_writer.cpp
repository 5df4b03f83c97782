#include "match/replication/snapshot_writer.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "tilewire/v1/event.pb.h"

namespace tilewire::match {
namespace {

/// Exact bodies take at most this share of a snapshot. Otherwise distant bodies would never be sent in a
/// crowd.
constexpr std::size_t exact_share_percent = 60;
/// After this many properties have not fitted, a packet tries no more, because each try encodes them.
constexpr int max_misfits = 8;
/// A body this far away waits twice as long for its turn as one alongside.
constexpr float half_priority_distance = 16;
/// Distances are rounded down to this step, so that a group of new bodies stays in order of id. That gives
/// the shortest encoding.
constexpr float distance_step = 2;
/// A smaller error is not worth another packet.
constexpr float urgent_error = 0.08F;
/// A change that moves nothing, such as a turn, counts as this error, so that it gets its turn too.
constexpr float least_error = 0.02F;

}  // namespace

void SnapshotWriter::start(Packet packet) {
  packet_ = packet;
  encoder_.start(request_.world->tick(), request_.known->format());
}

std::size_t SnapshotWriter::write(const Request& request, Packet packet, std::string& out) {
  request_ = request;
  start(packet);
  write_exact_tier();
  queue_changes();
  const KnownBody* misfit = write_queue(queue_);
  // A postponed body may take all the room of the other changes, so only every second snapshot has one.
  std::optional<WorldSnapshot::Slot>& postponed = request.known->postponed();
  postponed = !postponed && misfit != nullptr ? std::optional(misfit->slot) : std::nullopt;

  waiting_bodies_.clear();
  for (const Ranked& body : queue_) {
    if (!body.known->written && error_of(*body.known) >= urgent_error) waiting_bodies_.push_back(body);
  }
  encoder_.finish(out);
  return encoder_.size();
}

void SnapshotWriter::write_continuation(Packet packet, std::string& out) {
  start(packet);
  write_queue(waiting_bodies_);
  std::erase_if(waiting_bodies_, [](const Ranked& body) { return body.known->written; });
  encoder_.finish(out);
}

void SnapshotWriter::write_exact_tier() {
  const WorldSnapshot& world = *request_.world;
  KnownBodies& bodies = *request_.known;
  const auto bring_up_to_date = [&](KnownBody& known, std::size_t limit) {
    return !known.pending || known.written || write_changes(known, limit);
  };
  const KnownBody* own = bodies.own();
  if (own != nullptr && !entry_of(*own).anchored)
    encoder_.add_exact(world.exact_field(entry_of(*own)), packet_.budget);
  const std::size_t used_by_own = encoder_.size();
  if (KnownBody* postponed = bodies.postponed() ? bodies.find(*bodies.postponed()) : nullptr)
    bring_up_to_date(*postponed, packet_.budget);

  const std::size_t limit =
      std::min(packet_.budget, packet_.budget / 100 * exact_share_percent + encoder_.size() - used_by_own);
  choose_exact_bodies(world, bodies, request_.viewer->player, request_.lead_seconds, queue_);
  for (const Ranked& body : queue_) {
    if (body.known == own) {
      bring_up_to_date(*body.known, packet_.budget);
    } else if (encoder_.size() <= limit && bring_up_to_date(*body.known, limit)) {
      encoder_.add_exact(world.exact_field(entry_of(*body.known)), limit);
    }
  }
}

void SnapshotWriter::queue_changes() {
  KnownBodies& bodies = *request_.known;
  queue_.clear();
  bool any_properties = false;
  for (const WorldSnapshot::Slot slot : bodies.pending()) {
    KnownBody& known = *bodies.find(slot);
    if (known.written) continue;
    any_properties = any_properties || known.properties.due(entry_of(known).revision);
    queue_.push_back({0, entry_of(known).id, &known});
  }
  // Usually everything fits. The bodies then go in order of id.
  if (any_properties ||
      encoder_.size() + queue_.size() * net::SnapshotEncoder::keyframe_room > packet_.budget) {
    const KnownBody* own = bodies.own();
    for (auto& [rank, id, known] : queue_) {
      const float away =
          own != nullptr ? length(entry_of(*known).bounds.centre() - entry_of(*own).bounds.centre()) : 0;
      // A client of the basic format stops a body whose keyframe is not renewed, so all changes count alike.
      const float weight = bodies.format() == net::SnapshotFormat::dense ? error_of(*known) : 1;
      if (known->snapshots_waited < UINT8_MAX) ++known->snapshots_waited;
      rank = -static_cast<float>(known->snapshots_waited) * weight /
             (1 + std::floor(away / distance_step) * distance_step / half_priority_distance);
    }
  }
  std::ranges::sort(queue_, std::less<>{});
}

float SnapshotWriter::error_of(const KnownBody& known) const {
  const WorldSnapshot::Entry& entry = entry_of(known);
  if (known.properties.due(entry.revision) || known.motion.unsent) return 1;
  const net::Keyframe& present = entry.track(request_.known->format()).keyframe;
  return std::clamp(net::distance_at(request_.world->tick(), known.keyframe, present), least_error, 1.0F);
}

const KnownBody* SnapshotWriter::write_queue(const std::vector<Ranked>& queue) {
  write_removals(encoder_.size() + (packet_.budget - encoder_.size()) / 2);
  const KnownBody* first_misfit = nullptr;
  int misfits = 0;
  for (const Ranked& body : queue) {
    const bool wants_properties = body.known->properties.due(entry_of(*body.known).revision);
    if ((misfits == max_misfits && wants_properties) || write_changes(*body.known, packet_.budget)) continue;
    if (wants_properties && misfits++ == 0) first_misfit = body.known;
    if (full()) break;
  }
  if (waiting_removals_ > 0) write_removals(packet_.budget);
  return first_misfit;
}

void SnapshotWriter::write_removals(std::size_t limit) {
  waiting_removals_ = 0;
  for (KnownBodies::PendingRemoval& removal : request_.known->removals()) {
    if (removal.packet) continue;
    if (waiting_removals_ == 0 && encoder_.add_departure(removal.departure, limit)) {
      removal.packet = packet_.number;
    } else {
      ++waiting_removals_;
    }
  }
}

bool SnapshotWriter::write_changes(KnownBody& known, std::size_t limit) {
  if (full()) return false;
  KnownBodies& bodies = *request_.known;
  const WorldSnapshot::Entry& entry = entry_of(known);
  const WorldSnapshot::Track& track = entry.track(bodies.format());
  bool row_has_keyframe = false;
  if (known.properties.due(entry.revision)) {
    const sim::BodyProperties& properties = entry.body->properties;
    row_has_keyframe = entry.plain && bodies.format() == net::SnapshotFormat::dense;
    if (row_has_keyframe) {
      const sim::WorldDef& def = request_.state->world().def();
      if (!encoder_.add_plain_body(net::plain_row(properties, track.keyframe, def, request_.world->tick()),
                                   limit))
        return false;
    } else {
      v1::BodyFacts facts;
      encode_properties(*request_.state, properties, *request_.viewer, facts);
      if (!encoder_.add_facts(facts, std::min(limit, packet_.budget - net::SnapshotEncoder::keyframe_room)))
        return false;
    }
    mark_sent(known.properties, entry.revision);
    known.introduced = true;
    // An earlier keyframe may have arrived before the client knew the body, so send it again.
    known.motion.repeat_due = true;
  }
  if (bodies.wants_keyframe(known, entry)) {
    if (!row_has_keyframe) encoder_.add_keyframe(entry.id, track.encoded);
    mark_sent(known.motion, track.version);
    known.keyframe = track.keyframe;
  }
  known.snapshots_waited = 0;
  known.written = true;
  bodies.note_sent(known, packet_.number);
  return true;
}

void SnapshotWriter::mark_sent(SentPart& part, std::uint32_t version) const {
  part = {.version = version,
          .packet = static_cast<std::uint16_t>(packet_.number),
          .unsent = false,
          .repeat_due = request_.repeats && part.lacking(version)};
}

}  // namespace tilewire::match
