#include "session/snapshot_buffer.hpp"

#include <algorithm>

#include "net/codec/event_codec.hpp"
#include "net/codec/state_codec.hpp"
#include "sim/bodies/path.hpp"
#include "sim/math/units.hpp"
#include "sim/world.hpp"

namespace tilewire::sdk {
namespace {

constexpr std::size_t max_keys = 64;

double time_of(const SnapshotBuffer::Key& key) { return sim::as_double(key.frame.tick); }

}  // namespace

void SnapshotBuffer::apply(const v1::Snapshot& snapshot, bool whole) {
  const Tick tick = net::decode_tick(snapshot.tick());
  for (const v1::Gone& gone : snapshot.gone()) {
    const auto found = bodies_.find(BodyId{gone.id()});
    if (found != bodies_.end()) found->second.gone = {tick - gone.ticks_ago(), net::decode(gone.reason())};
  }
  for (auto& [id, remote] : bodies_) {
    if (!whole) break;
    if (!remote.gone) remote.gone = {tick, Removal::out_of_view};
  }

  teleported_.clear();
  for (const v1::BodyFacts& message : snapshot.facts()) {
    sim::BodyProperties properties = net::decode(message, *def_);
    Remote& remote = bodies_[properties.id];
    net::require(bodies_.size() <= 2 * sim::max_bodies &&
                     (remote.revision == 0 || remote.properties.kind == properties.kind),
                 "body");
    if ((remote.gone && !whole) || is_anchored(def_->kinds[properties.kind], properties)) remote.keys.clear();
    remote.gone.reset();
    if (properties == remote.properties) continue;
    if (properties.teleports != remote.properties.teleports) teleported_.push_back(properties.id);
    remote.properties = std::move(properties);
    ++remote.revision;
  }

  net::decode_keyframes(snapshot, frames_);
  for (const auto& [id, frame] : frames_) {
    const auto found = bodies_.find(id);
    if (found != bodies_.end())
      add_key(found->second, frame, std::ranges::find(teleported_, id) != teleported_.end());
  }
}

void SnapshotBuffer::add_key(Remote& remote, const net::Keyframe& frame, bool cut) const {
  std::vector<Key>& keys = remote.keys;
  if (!keys.empty() && keys.back().frame.tick == frame.tick) {
    keys.back() = {frame, cut || keys.back().cut};
  } else if (keys.empty() || keys.back().frame.tick < frame.tick) {
    if (keys.size() == max_keys) keys.erase(keys.begin());
    keys.push_back({frame, cut});
  }
}

void SnapshotBuffer::forget_before(double tick) {
  for (auto entry = bodies_.begin(); entry != bodies_.end();) {
    Remote& remote = entry->second;
    while (remote.keys.size() > 1 && time_of(remote.keys[1]) <= tick) remote.keys.erase(remote.keys.begin());
    entry =
        remote.gone && sim::as_double(remote.gone->first) <= tick ? bodies_.erase(entry) : std::next(entry);
  }
}

const SnapshotBuffer::Remote* SnapshotBuffer::find(BodyId id) const {
  const auto found = bodies_.find(id);
  return found == bodies_.end() || found->second.gone ? nullptr : &found->second;
}

// A keyframe was right until the snapshot before its successor's. Only that last stretch is interpolated.
std::optional<SnapshotBuffer::Sample> SnapshotBuffer::sample(const Remote& remote, double tick) const {
  if (is_anchored(def_->kinds[remote.properties.kind], remote.properties))
    return Sample{anchored_motion(*def_, remote.properties, tick)};
  const auto next = std::ranges::upper_bound(remote.keys, tick, {}, time_of);
  if (next == remote.keys.begin()) {
    // One that has just stopped being anchored was there all along.
    if (remote.keys.empty() || remote.revision == 1) return std::nullopt;
    return Sample{scale_.motion(next->frame, time_of(*next)), next->frame.riding};
  }
  const Key& key = *std::prev(next);
  const double held_until =
      next == remote.keys.end() ? tick : std::max(time_of(key), time_of(*next) - def_->snapshot_interval());
  if (tick <= held_until || next->cut) return Sample{scale_.motion(key.frame, tick), key.frame.riding};

  const sim::Motion from = scale_.motion(key.frame, held_until);
  const sim::Motion to = scale_.motion(next->frame, time_of(*next));
  return Sample{
      sim::between(from, to, static_cast<float>((tick - held_until) / (time_of(*next) - held_until))),
      key.frame.riding};
}

}  // namespace tilewire::sdk
