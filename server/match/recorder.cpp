#include "match/recorder.hpp"

#include "net/event_codec.hpp"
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

Recorder::Recorder(const Play& play, MatchId match, ShardOutlet& outlet)
    : play_(&play),
      match_(match),
      outlet_(&outlet),
      witness_({.sees_concealed = play.game().spectators_see_all}),
      tell_([this](const net::News& news) { net::encode(news, *frame_->add_events()); }),
      block_(std::make_unique<v1::RecordingBlock>()),
      frame_(std::make_unique<v1::RecordedFrame>()) {
  block_->mutable_header()->set_match(play.name());
  block_->mutable_header()->set_world(play.game().packed);
}

Recorder::~Recorder() = default;

void Recorder::hear(const Bulletin& bulletin) {
  if (witness_.hears(bulletin, tell_)) tell_(bulletin.notice().news);
}

void Recorder::record(const Scene& scene) {
  const ContactFeed::Sees sees = [this](BodyId id) { return seen_.contains(id); };
  frame_->set_tick(number(scene.tick()));
  frame_->set_whole(block_->frames().empty() && blocks_ % blocks_between_whole_frames == 0);
  witness_.look(*play_, sees, record_bodies(scene, *frame_), tell_);
  if (frame_->whole())
    witness_.brief(*play_, sees, [this](const net::News& news) { net::encode(news, *frame_->add_state()); });
  block_->add_frames()->Swap(frame_.get());
  const bool is_first = block_->has_header();
  if (is_first || block_->frames_size() >= play_->world().def().snapshot_rate) hand_over(false);
}

bool Recorder::record_bodies(const Scene& scene, v1::RecordedFrame& frame) {
  const std::size_t seen_before = seen_.size();
  for (const Scene::Entry& entry : scene.entries()) {
    if (!entry.exposure.seen_by(witness_.viewer(), std::nullopt)) continue;
    Seen& seen = seen_[entry.id];
    if (frame.whole() || seen.revision != entry.revision)
      encode_facts(*play_, entry.body->facts, witness_.viewer(), *frame.add_facts());
    if (frame.whole() || seen.motion != entry.body->motion)
      encode_pose(entry.id, entry.body->motion, *frame.add_poses());
    seen = {entry.revision, entry.body->motion, scene.tick()};
  }
  const bool any_new = seen_.size() > seen_before;
  std::erase_if(seen_, [&](const auto& entry) {
    if (entry.second.tick == scene.tick() && scene.find(entry.first) != nullptr) return false;
    v1::RecordedRemoval& removal = *frame.add_removals();
    removal.set_id(number(entry.first));
    removal.set_reason(static_cast<v1::Removal>(scene.departure(entry.first).reason));
    return true;
  });
  return any_new || !frame.removals().empty();
}

void Recorder::finish(const Scene& scene) {
  record(scene);
  hand_over(true);
}

void Recorder::hand_over(bool last) {
  block_->set_last(last);
  outlet_->record({match_, play_->name(), block_->SerializeAsString(), blocks_++ == 0, last});
  block_->Clear();
}

}  // namespace tilewire::match
