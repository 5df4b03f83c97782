#include "match/shard/recorder.hpp"

#include <algorithm>
#include <utility>

#include "net/codec/event_codec.hpp"
#include "tilewire/v1/recording.pb.h"

namespace tilewire::match {
namespace {

/// A block holds one second, so a crash loses no more than that. Seeking starts from a whole frame.
constexpr std::uint64_t blocks_between_whole_frames = 10;

void encode_pose(BodyId id, const sim::Motion& motion, v1::RecordedPose& out) {
  out.set_id(number(id));
  out.set_x(motion.position.x);
  out.set_y(motion.position.y);
  out.set_velocity_x(motion.velocity.x);
  out.set_velocity_y(motion.velocity.y);
  out.set_angle(motion.angle);
}

}  // namespace

std::string whole_block(const RecordingPart& part) {
  v1::RecordingBlock start;
  if (part.game) {
    start.mutable_header()->set_match(part.match_name);
    start.mutable_header()->set_world(part.game->packed);
  }
  // Two encoded messages of one type, one after the other, are one message with the fields of both.
  return start.SerializeAsString() + part.block;
}

Recorder::Recorder(const MatchState& state, MatchId match, ShardOutput& output)
    : state_(&state),
      match_(match),
      output_(&output),
      event_filter_({.sees_concealed = state.game().spectators_see_all}),
      emit_([this](const net::GameEvent& event) { net::encode(event, *frame_->add_events()); }),
      block_(std::make_unique<v1::RecordingBlock>()),
      frame_(std::make_unique<v1::RecordedFrame>()) {}

Recorder::~Recorder() = default;

void Recorder::on_event(const EventVisibility& visibility) {
  if (event_filter_.accepts(visibility, emit_)) emit_(visibility.addressed().event);
}

void Recorder::record(const WorldSnapshot& world) {
  const ContactFeed::IsVisible is_visible = [this](BodyId id) { return seen_.contains(id); };
  frame_->set_tick(number(world.tick()));
  frame_->set_whole(block_->frames().empty() && blocks_ % blocks_between_whole_frames == 0);
  event_filter_.reconcile_contacts(*state_, is_visible, record_bodies(world, *frame_), emit_);
  if (frame_->whole()) {
    const auto add = [this](const net::GameEvent& event) { net::encode(event, *frame_->add_state()); };
    event_filter_.emit_full_state(*state_, is_visible, add);
    for (const Leaderboard& board : state_->storage().leaderboards().shown()) add({world.tick(), board});
  }
  block_->add_frames()->Swap(frame_.get());
  if (blocks_ == 0 || block_->frames_size() >= state_->world().def().snapshot_rate) flush_block(false);
}

bool Recorder::record_bodies(const WorldSnapshot& world, v1::RecordedFrame& frame) {
  const auto record_removal = [&](BodyId id, Removal why) {
    if (seen_.erase(id) == 0) return;
    v1::RecordedRemoval& removal = *frame.add_removals();
    removal.set_id(number(id));
    removal.set_reason(static_cast<v1::Removal>(why));
  };
  for (const WorldSnapshot::Removed& gone : world.removed())
    record_removal(gone.departure.id, gone.departure.reason);

  bool any_new = false;
  const auto record_body = [&](WorldSnapshot::Slot slot) {
    const WorldSnapshot::Entry& entry = world.entry(slot);
    if (!entry.visibility.seen_by(event_filter_.viewer(), std::nullopt))
      return record_removal(entry.id, Removal::out_of_view);
    Seen& seen = seen_[entry.id];
    any_new = any_new || !seen.revision;
    if (frame.whole() || seen.revision != entry.revision)
      encode_properties(*state_, entry.body->properties, event_filter_.viewer(), *frame.add_facts());
    if (frame.whole() || seen.motion != entry.body->motion)
      encode_pose(entry.id, entry.body->motion, *frame.add_poses());
    seen = {entry.revision, entry.body->motion};
  };
  if (frame.whole()) {
    std::ranges::for_each(world.all(), record_body);
  } else {
    std::ranges::for_each(world.active(), record_body, &WorldSnapshot::Active::slot);
  }
  std::sort(frame.mutable_removals()->pointer_begin(), frame.mutable_removals()->pointer_end(),
            [](const v1::RecordedRemoval* a, const v1::RecordedRemoval* b) { return a->id() < b->id(); });
  return any_new || !frame.removals().empty();
}

void Recorder::leave_world(const WorldSnapshot& cleared, const content::Game& next) {
  record(cleared);
  event_filter_ = EventFilter({.sees_concealed = next.spectators_see_all});
  if (next.hash == state_->game().hash) return;
  if (!block_->frames().empty()) flush_block(false);
  blocks_ = 0;
}

void Recorder::finish(const WorldSnapshot& world) {
  record(world);
  flush_block(true);
}

void Recorder::flush_block(bool last) {
  block_->set_last(last);
  output_->record({match_, state_->name(), block_->SerializeAsString(),
                   blocks_++ == 0 ? state_->shared_game() : nullptr, !std::exchange(has_begun_, true), last});
  block_->Clear();
}

}  // namespace tilewire::match
