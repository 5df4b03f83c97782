#include "replay/playback.hpp"

#include <algorithm>
#include <utility>

#include "sim/math/units.hpp"

namespace tilewire::sdk {

Playback::Playback(Recording recording) : recording_(std::move(recording)) { seek(0); }

double Playback::duration() const { return recording_.segments().back().end(); }

double Playback::tick_at(double seconds) const {
  if (seconds >= segment().end()) return sim::as_double(segment().last_tick);
  return sim::as_double(segment().first_tick) + (seconds - segment().start) * segment().tick_rate;
}

const RecordedFrame* Playback::next_frame() {
  if (frame_index_ == frames_.size()) {
    if (next_block_ == segment().end_block) return nullptr;
    frames_ = recording_.frames(next_block_++, def());
    frame_index_ = 0;
  }
  return &frames_[frame_index_];
}

void Playback::jump_into(std::size_t index) {
  if (std::exchange(segment_, index) != index || !view_.tiles)
    view_.enter_world(recording_.world_of(index), segment().first_tick);
  next_block_ = segment().first_block;
  frames_.clear();
  frame_index_ = next_event_ = 0;
  bodies_.clear();
  view_.joint_owners.clear();
}

void Playback::seek(double seconds) {
  position_ = std::clamp(seconds, 0.0, duration());
  view_.events.clear();
  const std::vector<Segment>& segments = recording_.segments();
  jump_into(static_cast<std::size_t>(std::ranges::upper_bound(segments, position_, {}, &Segment::start) -
                                     segments.begin() - 1));
  next_block_ = recording_.seek_block(segment(), tick_at(position_));
  play_segment();
  interpolate(tick_at(position_));
  std::erase_if(view_.events, [](const Event& event) {
    return event.as<WorldChanged>() == nullptr && event.as<Leaderboard>() == nullptr;
  });
}

void Playback::play_to(double seconds) {
  position_ = std::clamp(seconds, 0.0, duration());
  view_.events.clear();
  view_.joint_owners.clear();
  play_segment();
  while (segment_ + 1 < recording_.segments().size() && position_ >= segment().end()) {
    jump_into(segment_ + 1);
    play_segment();
  }
  interpolate(tick_at(position_));
}

void Playback::play_segment() {
  const double tick = tick_at(position_);
  while (const RecordedFrame* frame = next_frame()) {
    const bool due = sim::as_double(frame->tick) <= tick;
    for (; next_event_ < frame->events.size() &&
           (due || sim::as_double(frame->events[next_event_].tick) <= tick);
         ++next_event_) {
      view_.apply(frame->events[next_event_]);
    }
    if (!due) break;
    apply(*frame);
    ++frame_index_;
    next_event_ = 0;
  }
  if (next_frame() == nullptr) view_.end_contacts(applied_tick_);
}

void Playback::apply(const RecordedFrame& frame) {
  const Tick previous = std::exchange(applied_tick_, frame.tick);
  for (const auto& [id, why] : frame.removals) {
    const auto body = bodies_.extract(id);
    if (body.empty()) continue;
    const Party party = sim::Identity::of(body.mapped().properties).party(def());
    view_.events.emplace_back(frame.tick, BodyRemoved{party, body.mapped().motion.position, why});
    view_.play_removal(frame.tick, body.mapped().properties.kind, body.mapped().motion.position, why);
  }
  for (const auto& [id, properties] : frame.properties) {
    const auto [body, is_new] = bodies_.try_emplace(id);
    body->second.properties = properties;
    // An older body has only come into view.
    if (const auto pose = frame.poses.find(id);
        is_new && properties.born >= previous && pose != frame.poses.end())
      view_.play(frame.tick, def().kinds[properties.kind].sounds.spawn, pose->second.position);
  }
  for (const auto& [id, motion] : frame.poses) {
    if (const auto body = bodies_.find(id); body != bodies_.end()) body->second.motion = motion;
  }
  if (frame.full) view_.apply_full_state(frame.state, frame.tick);
}

void Playback::interpolate(double tick) {
  const RecordedFrame* next = next_frame();
  view_.now = tick;
  view_.bodies.clear();
  view_.joint_owners.clear();
  for (const auto& [id, body] : bodies_) {
    sim::Motion motion = body.motion;
    if (next != nullptr && next->poses.contains(id)) {
      const auto changed = next->properties.find(id);
      const bool jumps =
          changed != next->properties.end() && changed->second.teleports != body.properties.teleports;
      const double fraction =
          (tick - sim::as_double(applied_tick_)) / static_cast<double>(next->tick - applied_tick_);
      if (!jumps) motion = sim::between(motion, next->poses.at(id), static_cast<float>(fraction));
    }
    BodyView& view = view_.bodies.emplace_back(make_body_view(body.properties, def()));
    set_motion(view, motion, def());
    view.server_position = view.position;
    if (!body.properties.joints.empty()) view_.joint_owners.push_back(&body.properties);
  }
}

}  // namespace tilewire::sdk
