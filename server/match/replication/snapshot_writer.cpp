#include "match/replication/snapshot_writer.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "tilewire/v1/event.pb.h"

namespace tilewire::match {
namespace {

/// Exact bodies take at most this share of a snapshot. Otherwise distant bodies would never be sent in a
/// crowd. A dense snapshot can send those in further packets.
constexpr std::size_t basic_exact_percent = 60;
constexpr std::size_t dense_exact_percent = 85;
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
  take_backlog();
  write_exact_tier();
  sort_queue();
  const std::optional<Slot> misfit = write_queue();
  // A postponed body may take all the room of the other changes, so only every second snapshot has one.
  std::optional<Slot>& postponed = request.known->backlog().postponed;
  postponed = postponed ? std::nullopt : misfit;
  return_backlog();
  encoder_.finish(out);
  return encoder_.size();
}

void SnapshotWriter::write_continuation(Packet packet, std::string& out) {
  start(packet);
  write_queue();
  std::erase_if(queue_, [&](const Queued& body) { return known(body.slot).written; });
  encoder_.finish(out);
}

void SnapshotWriter::take_backlog() {
  KnownBodies::Backlog& backlog = request_.known->backlog();
  queue_.clear();
  deferred_.assign(backlog.deferred.begin(), backlog.deferred.end());
  for (const KnownBodies::Deferred& body : deferred_) {
    // A continuation may have carried it after all.
    const bool still_waits = !known(body.slot).written;
    enqueue(body.slot, still_waits ? body.snapshots_waited : 0, still_waits ? &body.keyframe : nullptr);
  }
  for (const Slot slot : backlog.fresh) enqueue(slot, 0, nullptr);
  backlog.deferred.clear();
  backlog.fresh.clear();
}

void SnapshotWriter::enqueue(Slot slot, std::uint32_t snapshots_waited, const net::Keyframe* keyframe) {
  KnownBody& body = known(slot);
  const WorldSnapshot::Entry& entry = entry_of(slot);
  if (entry.anchored || slot == request_.known->own()) body.motion = Need::nothing;
  body.written = false;
  body.listed = body.properties != Need::nothing || body.motion != Need::nothing;
  if (!body.listed) return;
  const WorldSnapshot::Track& track = entry.track(request_.known->format());
  if (keyframe == nullptr) keyframe = body.motion == Need::repeat ? &track.keyframe : &track.previous;
  queue_.push_back({0, entry.id, slot, snapshots_waited + 1, keyframe});
}

void SnapshotWriter::write_exact_tier() {
  const WorldSnapshot& world = *request_.world;
  const auto bring_up_to_date = [&](Slot slot, std::size_t limit) {
    return !known(slot).listed || known(slot).written || write_changes(slot, limit);
  };
  const net::SnapshotFormat format = request_.known->format();
  const std::optional<Slot> own = request_.known->own();
  if (own && !entry_of(*own).anchored)
    encoder_.add_exact(world.exact_field(entry_of(*own), format, true), packet_.budget);
  const std::size_t used_by_own = encoder_.size();
  if (const std::optional<Slot> postponed = request_.known->backlog().postponed)
    bring_up_to_date(*postponed, packet_.budget);

  const std::size_t percent =
      format == net::SnapshotFormat::dense ? dense_exact_percent : basic_exact_percent;
  const std::size_t limit =
      std::min(packet_.budget, packet_.budget / 100 * percent + encoder_.size() - used_by_own);
  choose_exact_bodies(request_.state->world().store(), world, *request_.known, request_.viewer->player,
                      request_.lead_seconds, exact_);
  if (request_.state->game().view_range)
    request_.known->set_joined(bodies_joined_to(request_.state->world().store(), exact_));
  for (const ExactBody& body : exact_) {
    if (body.slot == own) {
      bring_up_to_date(body.slot, packet_.budget);
    } else if (encoder_.size() <= limit && bring_up_to_date(body.slot, limit)) {
      encoder_.add_exact(world.exact_field(entry_of(body.slot), format, false), limit);
    }
  }
}

// Usually everything fits. The bodies then go in order of id, which gives the shortest encoding.
void SnapshotWriter::sort_queue() {
  const auto wants_properties = [&](const Queued& body) {
    return known(body.slot).properties != Need::nothing;
  };
  if (encoder_.size() + queue_.size() * net::SnapshotEncoder::keyframe_room > packet_.budget ||
      std::ranges::any_of(queue_, wants_properties)) {
    const std::optional<Slot> own = request_.known->own();
    for (Queued& body : queue_) {
      const float away =
          own ? length(entry_of(body.slot).bounds.centre() - entry_of(*own).bounds.centre()) : 0;
      // A client of the basic format stops a body whose keyframe is not renewed, so all changes count alike.
      const float weight = request_.known->format() == net::SnapshotFormat::dense ? error_of(body) : 1;
      body.rank = -static_cast<float>(body.snapshots_waited) * weight /
                  (1 + std::floor(away / distance_step) * distance_step / half_priority_distance);
    }
  }
  const auto order = [](const Queued& body) { return std::tuple{body.rank, body.id}; };
  if (!std::ranges::is_sorted(queue_, {}, order)) std::ranges::sort(queue_, {}, order);
}

float SnapshotWriter::error_of(const Queued& body) const {
  if (known(body.slot).properties != Need::nothing || known(body.slot).motion == Need::everything) return 1;
  const net::Keyframe& present = entry_of(body.slot).track(request_.known->format()).keyframe;
  return std::clamp(net::distance_at(request_.world->tick(), *body.keyframe, present), least_error, 1.0F);
}

std::optional<SnapshotWriter::Slot> SnapshotWriter::write_queue() {
  write_removals(encoder_.size() + (packet_.budget - encoder_.size()) / 2);
  std::optional<Slot> first_misfit;
  int misfits = 0;
  for (const Queued& body : queue_) {
    const bool wants_properties = known(body.slot).properties != Need::nothing;
    if (known(body.slot).written || (misfits == max_misfits && wants_properties)) continue;
    if (write_changes(body.slot, packet_.budget)) continue;
    if (wants_properties && misfits++ == 0) first_misfit = body.slot;
    if (full()) break;
  }
  if (waiting_removals_ > 0) write_removals(packet_.budget);
  return first_misfit;
}

void SnapshotWriter::return_backlog() {
  KnownBodies::Backlog& backlog = request_.known->backlog();
  std::erase_if(queue_, [&](const Queued& queued) {
    KnownBody& body = known(queued.slot);
    if (!body.written) {
      backlog.deferred.push_back({queued.slot, queued.snapshots_waited, *queued.keyframe});
      return error_of(queued) < urgent_error;
    }
    body.listed = body.properties != Need::nothing || body.motion != Need::nothing;
    if (body.listed) backlog.fresh.push_back(queued.slot);
    return true;
  });
}

void SnapshotWriter::write_removals(std::size_t limit) {
  waiting_removals_ = 0;
  for (KnownBodies::UnackedRemoval& removal : request_.known->backlog().removals) {
    if (removal.packet) continue;
    if (waiting_removals_ == 0 && encoder_.add_departure(removal.departure, limit)) {
      removal.packet = packet_.number;
    } else {
      ++waiting_removals_;
    }
  }
}

bool SnapshotWriter::write_changes(Slot slot, std::size_t limit) {
  KnownBody& body = known(slot);
  const WorldSnapshot::Entry& entry = entry_of(slot);
  const net::SnapshotFormat format = request_.known->format();
  const bool with_properties = body.properties != Need::nothing;
  const bool as_row = with_properties && entry.plain && format == net::SnapshotFormat::dense;
  if (full() || (with_properties && !write_properties(entry, as_row, limit))) return false;
  // A keyframe always follows the properties, because an earlier one may have come before the client knew the
  // body. A row has one in it.
  if (!as_row && !entry.anchored && slot != request_.known->own())
    encoder_.add_keyframe(entry.id, entry.track(format).encoded);

  const auto after_sending = [&](Need need) {
    return request_.repeats && need > Need::repeat ? Need::repeat : Need::nothing;
  };
  body.properties = after_sending(body.properties);
  body.motion = after_sending(body.motion);
  body.introduced = body.written = true;
  request_.known->note_sent(slot, with_properties, packet_.number);
  return true;
}

bool SnapshotWriter::write_properties(const WorldSnapshot::Entry& entry, bool as_row, std::size_t limit) {
  const sim::BodyProperties& properties = entry.body->properties;
  if (as_row) {
    const net::Keyframe& keyframe = entry.track(net::SnapshotFormat::dense).keyframe;
    return encoder_.add_plain_body(
        net::plain_row(properties, keyframe, request_.state->world().def(), request_.world->tick()), limit);
  }
  v1::BodyFacts facts;
  encode_properties(*request_.state, properties, *request_.viewer, facts);
  return encoder_.add_facts(facts, std::min(limit, packet_.budget - net::SnapshotEncoder::keyframe_room));
}

}  // namespace tilewire::match
