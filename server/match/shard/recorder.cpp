#include "match/shard/recorder.hpp"

#include "net/codec/event_codec.hpp"
#include "tilewire/v1/recording.pb.h"

namespace tilewire::match {
namespace {

/// A block holds a second, which is all that a crash loses. A seek starts from a whole frame.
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

Recorder::Recorder(const MatchState& state, MatchId match, ShardOutlet& outlet)
    : state_(&state),
      match_(match),
      outlet_(&outlet),
      event_filter_({.sees_concealed = state.game().spectators_see_all}),
      tell_([this](const net::GameEvent& game_event) { net::encode(game_event, *frame_->add_events()); }),
      block_(std::make_unique<v1::RecordingBlock>()),
      frame_(std::make_unique<v1::RecordedFrame>()) {
  block_->mutable_header()->set_match(state.name());
  block_->mutable_header()->set_world(state.game().packed);
}

Recorder::~Recorder() = default;

void Recorder::hear(const EventVisibility& event_visibility) {
  if (event_filter_.hears(event_visibility, tell_)) tell_(event_visibility.addressed().event);
}

void Recorder::record(const WorldSnapshot& world_snapshot) {
  const ContactFeed::Sees sees = [this](BodyId id) { return seen_.contains(id); };
  frame_->set_tick(number(world_snapshot.tick()));
  frame_->set_whole(block_->frames().empty() && blocks_ % blocks_between_whole_frames == 0);
  event_filter_.look(*state_, sees, record_bodies(world_snapshot, *frame_), tell_);
  if (frame_->whole())
    event_filter_.brief(*state_, sees, [this](const net::GameEvent& game_event) {
      net::encode(game_event, *frame_->add_state());
    });
  block_->add_frames()->Swap(frame_.get());
  const bool is_first = block_->has_header();
  if (is_first || block_->frames_size() >= state_->world().def().snapshot_rate) hand_over(false);
}

bool Recorder::record_bodies(const WorldSnapshot& world_snapshot, v1::RecordedFrame& frame) {
  const std::size_t seen_before = seen_.size();
  for (const WorldSnapshot::Entry& entry : world_snapshot.entries()) {
    if (!entry.visibility.seen_by(event_filter_.viewer(), std::nullopt)) continue;
    Seen& seen = seen_[entry.id];
    if (frame.whole() || seen.revision != entry.revision)
      encode_properties(*state_, entry.body->properties, event_filter_.viewer(), *frame.add_facts());
    if (frame.whole() || seen.motion != entry.body->motion)
      encode_pose(entry.id, entry.body->motion, *frame.add_poses());
    seen = {entry.revision, entry.body->motion, world_snapshot.tick()};
  }
  const bool any_new = seen_.size() > seen_before;
  std::erase_if(seen_, [&](const auto& entry) {
    if (entry.second.tick == world_snapshot.tick() && world_snapshot.find(entry.first) != nullptr)
      return false;
    v1::RecordedRemoval& removal = *frame.add_removals();
    removal.set_id(number(entry.first));
    removal.set_reason(static_cast<v1::Removal>(world_snapshot.departure(entry.first).reason));
    return true;
  });
  return any_new || !frame.removals().empty();
}

void Recorder::finish(const WorldSnapshot& world_snapshot) {
  record(world_snapshot);
  hand_over(true);
}

void Recorder::hand_over(bool last) {
  block_->set_last(last);
  outlet_->record({match_, state_->name(), block_->SerializeAsString(), blocks_++ == 0, last});
  block_->Clear();
}

}  // namespace tilewire::match
