#include "match/replication/snapshot_writer.hpp"

#include <algorithm>
#include <utility>

#include "net/codec/event_codec.hpp"
#include "net/codec/state_codec.hpp"
#include "sim/bodies/perspective.hpp"

namespace tilewire::match {
namespace {

constexpr float view_slack = 1;
constexpr std::size_t max_exact_bodies = 24;
/// Exact bodies take at most this share of a snapshot. Otherwise distant bodies would never be sent in a
/// crowd.
constexpr std::size_t exact_share_percent = 60;
constexpr std::size_t field_framing = 3;
constexpr std::size_t gone_bytes = 14;
/// After this many properties have not fitted, a snapshot tries no more, because each try encodes them.
constexpr int max_misfits = 8;
/// A body this far away waits twice as long for its turn as one alongside.
constexpr float half_priority_distance = 16;

/// Bodies of lower rank are sent first. No rank means that the client does not predict the body.
std::optional<float> exact_rank(const WorldSnapshot::Entry& entry, const WorldSnapshot::Entry* own,
                                const SnapshotWriter::Request& request) {
  if (own == nullptr || entry.anchored) return std::nullopt;
  if (&entry == own) return -1;
  const Vec2 apart = entry.position - own->position;
  if (entry.predict_always) return 0;
  const Vec2 closing = (entry.velocity - own->velocity) * request.lead_seconds;
  const float reach = sim::simulated_range + entry.radius + own->radius;
  if (entry.shot_of == request.viewer->player) return 1 + length(apart) / 1000;
  if (std::max(std::abs(apart.x) - std::abs(closing.x), std::abs(apart.y) - std::abs(closing.y)) > reach)
    return std::nullopt;

  const float share =
      closing == Vec2{} ? 0 : std::clamp(-dot(apart, closing) / dot(closing, closing), 0.0F, 1.0F);
  const float gap = sim::distance(own->body->bounds(), sim::moved(entry.body->bounds(), closing * share));
  return gap <= sim::simulated_range ? std::optional(gap) : std::nullopt;
}

}  // namespace

/// Fills one snapshot, within its budget.
class SnapshotWriter::Writer {
 public:
  Writer(const Request& request, v1::Snapshot& out)
      : request_(&request), own_(request.world->find(request.viewer->body)), out_(&out), keyframes_(out) {}

  std::size_t used() const { return used_; }
  const WorldSnapshot::Entry* own() const { return own_; }
  const WorldSnapshot::Entry& entry_of(const KnownBody& known) const {
    return request_->world->entries()[known.entry];
  }

  bool wants_keyframe(const KnownBody& known) const {
    const WorldSnapshot::Entry& entry = entry_of(known);
    return !entry.anchored && known.id != request_->viewer->body && known.motion.due(entry.keyframe_version);
  }
  bool wants_properties(const KnownBody& known) const {
    return known.properties.due(entry_of(known).revision);
  }
  bool has_changes(const KnownBody& known) const { return wants_properties(known) || wants_keyframe(known); }
  bool full() const { return used_ + net::KeyframeWriter::max_row_bytes > request_->budget; }

  void write_gone(RemovalToSend& gone, std::size_t limit) {
    if (gone.packet || used_ + gone_bytes > limit) return;
    v1::Gone& to = *out_->add_gone();
    to.set_id(number(gone.id));
    to.set_ticks_ago(static_cast<std::uint32_t>(request_->world->tick() - gone.departure.tick));
    to.set_reason(static_cast<v1::Removal>(gone.departure.reason));
    gone.packet = request_->packet;
    used_ += gone_bytes;
  }

  /// The properties must end within `limit`.
  bool write_changes(KnownBody& known, std::size_t limit) {
    const WorldSnapshot::Entry& entry = entry_of(known);
    if (full()) return false;
    if (wants_properties(known)) {
      if (!write_properties(entry.body->properties, limit)) return false;
      known.properties.sent(entry.revision, *request_);
      known.introduced = true;
      // An earlier keyframe may have arrived before the client knew the body, so send it again.
      known.motion.repeat_due = true;
    }
    if (wants_keyframe(known)) {
      used_ += keyframes_.append(known.id, entry.keyframe);
      known.motion.sent(entry.keyframe_version, *request_);
    }
    known.snapshots_waited = 0;
    known.written = true;
    return true;
  }

  void write_exact(const sim::Body& body, std::size_t limit) {
    v1::ExactBody& to = *out_->add_exact();
    net::encode(body, to);
    if (!take(to.ByteSizeLong(), limit)) out_->mutable_exact()->RemoveLast();
  }

 private:
  bool take(std::size_t bytes, std::size_t limit) {
    if (used_ + bytes + field_framing > limit) return false;
    used_ += bytes + field_framing;
    return true;
  }

  bool write_properties(const sim::BodyProperties& properties, std::size_t limit) {
    v1::BodyFacts& to = *out_->add_facts();
    encode_properties(*request_->state, properties, *request_->viewer, to);
    if (take(to.ByteSizeLong(), std::min(limit, request_->budget - net::KeyframeWriter::max_row_bytes)))
      return true;
    out_->mutable_facts()->RemoveLast();
    return false;
  }

  const Request* request_;
  const WorldSnapshot::Entry* own_;
  v1::Snapshot* out_;
  net::KeyframeWriter keyframes_;
  std::size_t used_ = field_framing;
};

void SnapshotWriter::Part::sent(std::uint32_t present, const Request& request) {
  repeat_due = request.repeats && (unsent || version != present);
  version = present;
  unsent = false;
  packet = static_cast<std::uint16_t>(request.packet);
}

bool SnapshotWriter::update_visible_set(const WorldSnapshot& world, const Viewer& viewer,
                                        std::optional<float> view_range) {
  if (std::exchange(membership_version_, world.membership_version()) == world.membership_version() &&
      !view_range)
    return false;
  bool changed = false;
  const auto forget = [&](const KnownBody& known) {
    if (known.introduced) gone_.push_back({known.id, world.departure(known.id)});
    changed = true;
  };
  thread_local std::vector<KnownBody> visible;
  thread_local std::vector<std::uint32_t> candidates;
  visible.clear();
  world.find_candidates(viewer, view_range ? std::optional(*view_range + view_slack) : std::nullopt,
                        candidates);
  auto old = known_.begin();
  for (const std::uint32_t index : candidates) {
    const WorldSnapshot::Entry& entry = world.entries()[index];
    for (; old != known_.end() && old->id < entry.id; ++old) forget(*old);
    const bool was_known = old != known_.end() && old->id == entry.id;
    const bool always_visible = !view_range && !entry.visibility.concealed;
    if (!always_visible && !entry.visibility.seen_by(viewer, view_range, was_known ? view_slack : 0))
      continue;
    if (was_known) {
      visible.push_back(*old++);
    } else {
      visible.push_back({.id = entry.id});
      changed = true;
    }
    visible.back().entry = index;
  }
  std::for_each(old, known_.end(), forget);
  known_.assign(visible.begin(), visible.end());
  if (changed) cancel_removals_of_visible_bodies();
  return changed;
}

void SnapshotWriter::cancel_removals_of_visible_bodies() {
  std::erase_if(gone_, [&](const RemovalToSend& gone) {
    KnownBody* returned = find(gone.id);
    // The client may not know that the body had gone. It then still has it, and must be told when it goes
    // again.
    if (returned != nullptr) returned->introduced = true;
    return returned != nullptr;
  });
}

SnapshotWriter::KnownBody* SnapshotWriter::find(BodyId id) {
  const auto found = std::ranges::lower_bound(known_, id, {}, &KnownBody::id);
  return found != known_.end() && found->id == id ? &*found : nullptr;
}

std::size_t SnapshotWriter::write(const Request& request, v1::Snapshot& out) {
  thread_local Queue queue;
  out.set_tick(number(request.world->tick()));
  Writer writer(request, out);
  write_exact_tier(request, writer, queue);
  const std::size_t gone_limit = writer.used() + (request.budget - writer.used()) / 2;
  for (RemovalToSend& gone : gone_) writer.write_gone(gone, gone_limit);
  const BodyId misfit = write_coarse_tier(request, writer, queue);
  // A postponed body may take all the room of the coarse tier, so only every second snapshot has one.
  postponed_ = postponed_ == BodyId::none ? misfit : BodyId::none;
  return writer.used();
}

void SnapshotWriter::write_exact_tier(const Request& request, Writer& writer, Queue& queue) {
  queue.clear();
  for (KnownBody& known : known_) {
    known.written = false;
    if (const auto rank = exact_rank(writer.entry_of(known), writer.own(), request))
      queue.emplace_back(*rank, &known);
  }
  std::ranges::sort(queue);
  queue.resize(std::min(queue.size(), max_exact_bodies));

  const WorldSnapshot::Entry* own = writer.own();
  if (own != nullptr && !own->anchored) writer.write_exact(*own->body, request.budget);
  const std::size_t used_by_own = writer.used();
  if (KnownBody* postponed = postponed_ != BodyId::none ? find(postponed_) : nullptr)
    writer.write_changes(*postponed, request.budget);

  const std::size_t exact_limit =
      std::min(request.budget, request.budget / 100 * exact_share_percent + writer.used() - used_by_own);
  for (const auto& [rank, known] : queue) {
    const bool is_own = known->id == request.viewer->body;
    if (!is_own && writer.used() > exact_limit) break;
    const bool up_to_date = known->written || !writer.has_changes(*known) ||
                            writer.write_changes(*known, is_own ? request.budget : exact_limit);
    if (up_to_date && !is_own) writer.write_exact(*writer.entry_of(*known).body, exact_limit);
  }
}

BodyId SnapshotWriter::write_coarse_tier(const Request& request, Writer& writer, Queue& queue) {
  queue.clear();
  bool any_properties = false;
  for (KnownBody& known : known_) {
    if (known.written || !writer.has_changes(known)) continue;
    any_properties = any_properties || writer.wants_properties(known);
    queue.emplace_back(0, &known);
  }
  // Usually everything fits. The bodies then stay sorted by id, which gives the shortest encoding.
  if (any_properties || writer.used() + queue.size() * net::KeyframeWriter::max_row_bytes > request.budget) {
    for (auto& [rank, known] : queue) {
      const WorldSnapshot::Entry* own = writer.own();
      const float away = own != nullptr ? length(writer.entry_of(*known).position - own->position) : 0;
      rank = -static_cast<float>(++known->snapshots_waited) / (1 + away / half_priority_distance);
    }
    std::ranges::sort(queue);
  }
  BodyId first_misfit{};
  int misfits = 0;
  for (const auto& [rank, known] : queue) {
    if (misfits == max_misfits && writer.wants_properties(*known)) continue;
    if (writer.write_changes(*known, request.budget)) continue;
    if (writer.wants_properties(*known) && misfits++ == 0) first_misfit = known->id;
    if (writer.full()) break;
  }
  return first_misfit;
}

void SnapshotWriter::on_delivery(net::DeliveryStatus delivery) {
  if (delivery.delivered) {
    std::erase_if(gone_, [&](const RemovalToSend& gone) { return gone.packet == delivery.number; });
    return;
  }
  for (RemovalToSend& gone : gone_) {
    if (gone.packet == delivery.number) gone.packet.reset();
  }
  for (KnownBody& known : known_) {
    if (known.properties.went_in(delivery.number)) known.properties.unsent = true;
    if (known.motion.went_in(delivery.number)) known.motion.unsent = true;
  }
}

bool SnapshotWriter::is_visible(BodyId id) const {
  return std::ranges::binary_search(known_, id, {}, &KnownBody::id);
}

void SnapshotWriter::resend_properties() {
  for (KnownBody& known : known_) known.properties.unsent = true;
}

void SnapshotWriter::clear() {
  membership_version_ = 0;
  known_.clear();
  gone_.clear();
  postponed_ = BodyId::none;
}

}  // namespace tilewire::match
