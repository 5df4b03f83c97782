#include "session/snapshot_buffer.hpp"

#include <algorithm>

#include "net/codec/event_codec.hpp"
#include "net/snapshot/keyframe_codec.hpp"
#include "net/snapshot/plain_body.hpp"
#include "net/snapshot/removal_codec.hpp"
#include "sim/bodies/path.hpp"
#include "sim/bodies/perspective.hpp"
#include "sim/math/units.hpp"
#include "sim/store/body_store.hpp"
#include "tilewire/v1/packet.pb.h"

namespace tilewire::sdk {
namespace {

constexpr std::size_t max_keyframes = 64;
/// A body that arrives later than this after it was made is no longer new.
constexpr double newborn_seconds = 0.75;

double time_of(const SnapshotBuffer::StoredKeyframe& key) { return sim::as_double(key.frame.tick); }

}  // namespace

void SnapshotBuffer::note_arrival(Tick tick, bool full) {
  if (!full && tick == newest_span_.to) return;
  newest_span_ = {full ? tick : newest_span_.to, tick};
  if (tick - newest_span_.from > def_->snapshot_interval()) gaps_.push_back(newest_span_);
  while (!gaps_.empty() && tick - gaps_.front().to > def_->ticks(newborn_seconds)) gaps_.pop_front();
}

// A body that is made between two ticks has the earlier one as its birth, so both ends of a span count.
bool SnapshotBuffer::is_newborn(Tick born, Tick now) const {
  const auto holds = [&](const Span& span) { return born >= span.from && born <= span.to; };
  const bool in_time = now - born <= std::max(def_->ticks(newborn_seconds), def_->snapshot_interval());
  return in_time && (holds(newest_span_) || std::ranges::any_of(gaps_, holds));
}

void SnapshotBuffer::apply(const v1::Snapshot& snapshot, bool full) {
  const Tick tick = net::decode_tick(snapshot.tick());
  note_arrival(tick, full);
  for (const net::Departure& gone : net::decode_departures(snapshot)) {
    const auto found = bodies_.find(gone.id);
    if (found != bodies_.end()) set_removal(gone.id, found->second, {gone.tick, gone.reason});
  }
  for (auto& [id, remote] : bodies_) {
    if (!full) break;
    if (!remote.removal) set_removal(id, remote, {tick, Removal::out_of_view});
  }

  teleported_.clear();
  frames_.clear();
  for (const v1::BodyFacts& message : snapshot.facts())
    set_properties(net::decode(message, *def_), tick, full);
  net::PlainRows::decode(snapshot.plain_bodies(), "body", [&](const net::PlainRows::Row& row) {
    net::PlainBody body = net::decode_plain_row(row, *def_, tick);
    if (body.keyframe) frames_.emplace_back(body.properties.id, *body.keyframe);
    set_properties(std::move(body.properties), tick, full);
  });

  std::ranges::sort(teleported_);
  net::decode_keyframes(snapshot, frames_);
  for (const auto& [id, frame] : frames_) {
    const auto found = bodies_.find(id);
    if (found == bodies_.end()) continue;
    wake(id, found->second);
    add_keyframe(found->second, frame, std::ranges::binary_search(teleported_, id));
  }
  for (const v1::ExactBody& body : snapshot.exact()) wake(BodyId{body.id()});
}

void SnapshotBuffer::set_removal(BodyId id, RemoteBody& remote, std::pair<Tick, Removal> removal) {
  remote.removal = removal;
  wake(id, remote);
  changed_.insert(id);
}

void SnapshotBuffer::set_properties(sim::BodyProperties properties, Tick tick, bool full) {
  const BodyId id = properties.id;
  RemoteBody& remote = bodies_[id];
  net::require(bodies_.size() <= 2 * sim::max_bodies_in_all &&
                   changed_.size() <= 4 * sim::max_bodies_in_all &&
                   (remote.revision == 0 || remote.properties.kind == properties.kind),
               "body");
  if (remote.revision == 0) {
    remote.seen_from_birth = !full && is_newborn(properties.born, tick);
    active_[id] = &remote;
  }
  if ((remote.removal && !full) || is_anchored(def_->kinds[properties.kind], properties))
    remote.keyframes.clear();
  if (!std::exchange(remote.removal, std::nullopt) && properties == remote.properties) return;
  wake(id, remote);
  changed_.insert(id);
  if (properties == remote.properties) return;
  if (properties.teleports != remote.properties.teleports) teleported_.push_back(id);
  attachments_.set_carrier(id, properties.carrier);
  joints_.set(id, properties.joints);
  remote.flies_straight = flies_straight(properties, *def_);
  remote.properties = std::move(properties);
  ++remote.revision;
}

bool SnapshotBuffer::stands_still(const RemoteBody& remote, double tick) const {
  const sim::BodyProperties& properties = remote.properties;
  if (remote.removal || properties.carrier != BodyId::none) return false;
  if (properties.type == BodyType::fixed) return true;
  if (remote.keyframes.size() != 1) return false;
  const StoredKeyframe& only = remote.keyframes.front();
  return !only.frame.moving() && only.frame.riding == BodyId::none && time_of(only) <= tick;
}

void SnapshotBuffer::start_resting(BodyId id) {
  RemoteBody& remote = *active_.extract(id).mapped();
  remote.resting = true;
  if (remote.properties.type == BodyType::fixed) return;
  const StoredKeyframe& only = remote.keyframes.front();
  const Rect area =
      sim::bounds(def_->kinds[remote.properties.kind], scale_.motion(only.frame, time_of(only)));
  remote.leaf = resting_.insert(area, number(id));
}

void SnapshotBuffer::wake(BodyId id) {
  if (const auto found = bodies_.find(id); found != bodies_.end()) wake(id, found->second);
}

void SnapshotBuffer::wake(BodyId id, RemoteBody& remote) {
  if (!std::exchange(remote.resting, false)) return;
  if (remote.leaf) resting_.erase(*std::exchange(remote.leaf, std::nullopt));
  active_[id] = &remote;
  woken_.push_back(id);
}

void SnapshotBuffer::add_keyframe(RemoteBody& remote, const net::Keyframe& frame, bool teleported) const {
  std::vector<StoredKeyframe>& keyframes = remote.keyframes;
  if (!keyframes.empty() && keyframes.back().frame.tick == frame.tick) {
    keyframes.back() = {frame, teleported || keyframes.back().teleported};
  } else if (keyframes.empty() || keyframes.back().frame.tick < frame.tick) {
    if (keyframes.size() == max_keyframes) keyframes.erase(keyframes.begin());
    keyframes.push_back({frame, teleported});
  }
}

void SnapshotBuffer::forget_before(double tick) {
  for (auto entry = active_.begin(); entry != active_.end();) {
    const auto [id, remote] = *entry;
    while (remote->keyframes.size() > 1 && time_of(remote->keyframes[1]) <= tick)
      remote->keyframes.erase(remote->keyframes.begin());
    if (!remote->removal || sim::as_double(remote->removal->first) > tick) {
      ++entry;
      continue;
    }
    attachments_.set_carrier(id, BodyId::none);
    joints_.set(id, {});
    bodies_.erase(id);
    entry = active_.erase(entry);
  }
}

const SnapshotBuffer::RemoteBody* SnapshotBuffer::find(BodyId id) const {
  const auto found = bodies_.find(id);
  return found == bodies_.end() || found->second.removal ? nullptr : &found->second;
}

// A keyframe was accurate until one snapshot before the next keyframe, or the server would have replaced it
// sooner. So it is extrapolated until then, and only the last interval is interpolated.
std::optional<SnapshotBuffer::Sample> SnapshotBuffer::sample(const RemoteBody& remote, double tick) const {
  if (is_anchored(def_->kinds[remote.properties.kind], remote.properties))
    return Sample{anchored_motion(*def_, remote.properties, tick)};
  const auto next = std::ranges::upper_bound(remote.keyframes, tick, {}, time_of);
  if (next == remote.keyframes.begin()) {
    // A body that has just stopped being anchored existed before its first keyframe, so it is still drawn.
    if (remote.keyframes.empty() || remote.revision == 1) return std::nullopt;
    return Sample{scale_.motion(next->frame, time_of(*next)), next->frame.riding};
  }
  const StoredKeyframe& key = *std::prev(next);
  const double valid_until = next == remote.keyframes.end()
                                 ? tick
                                 : std::max(time_of(key), time_of(*next) - def_->snapshot_interval());
  if (tick <= valid_until || next->teleported)
    return Sample{scale_.motion(key.frame, tick), key.frame.riding};

  const sim::Motion from = scale_.motion(key.frame, valid_until);
  const sim::Motion to = scale_.motion(next->frame, time_of(*next));
  return Sample{
      sim::between(from, to, static_cast<float>((tick - valid_until) / (time_of(*next) - valid_until))),
      key.frame.riding};
}

}  // namespace tilewire::sdk
