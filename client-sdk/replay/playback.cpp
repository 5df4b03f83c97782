#include "replay/playback.hpp"

#include <algorithm>
#include <utility>

#include "sim/math/units.hpp"

namespace tilewire::sdk {

Playback::Playback(Recording recording) : recording_(std::move(recording)) {
  view_.begin(recording_.compiled());
  seek(0);
}

double Playback::duration() const {
  return static_cast<double>(recording_.last_tick() - recording_.first_tick()) /
         recording_.compiled()->def().tick_rate;
}

double Playback::tick_at(double seconds) const {
  if (seconds >= duration()) return sim::as_double(recording_.last_tick());
  return sim::as_double(recording_.first_tick()) + seconds * recording_.compiled()->def().tick_rate;
}

const RecordedFrame* Playback::next_frame() {
  if (frame_index_ == frames_.size()) {
    if (next_block_ == recording_.block_count()) return nullptr;
    frames_ = recording_.frames(next_block_++);
    frame_index_ = 0;
  }
  return &frames_[frame_index_];
}

void Playback::seek(double seconds) {
  seconds = std::clamp(seconds, 0.0, duration());
  next_block_ = recording_.seek_block(tick_at(seconds));
  frames_.clear();
  frame_index_ = next_event_ = 0;
  bodies_.clear();
  play_to(seconds);
  view_.events.clear();
}

void Playback::play_to(double seconds) {
  position_ = std::clamp(seconds, 0.0, duration());
  const double tick = tick_at(position_);
  view_.events.clear();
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
  interpolate(tick);
}

void Playback::apply(const RecordedFrame& frame) {
  const Tick previous = std::exchange(applied_tick_, frame.tick);
  for (const auto& [id, why] : frame.removals) {
    const auto body = bodies_.extract(id);
    if (body.empty()) continue;
    const Party party = sim::Identity::of(body.mapped().properties).party(recording_.compiled()->def());
    view_.events.emplace_back(frame.tick, BodyRemoved{party, body.mapped().motion.position, why});
    view_.play_removal(frame.tick, body.mapped().properties.kind, body.mapped().motion.position, why);
  }
  for (const auto& [id, properties] : frame.properties) {
    const auto [body, is_new] = bodies_.try_emplace(id);
    body->second.properties = properties;
    // An older body has only come into view.
    if (const auto pose = frame.poses.find(id);
        is_new && properties.born >= previous && pose != frame.poses.end())
      view_.play(frame.tick, recording_.compiled()->def().kinds[properties.kind].sounds.spawn,
                 pose->second.position);
  }
  for (const auto& [id, motion] : frame.poses) {
    if (const auto body = bodies_.find(id); body != bodies_.end()) body->second.motion = motion;
  }
  if (frame.full) view_.apply_full_state(frame.state, frame.tick);
}

void Playback::interpolate(double tick) {
  const sim::WorldDef& def = recording_.compiled()->def();
  const RecordedFrame* next = next_frame();
  view_.now = tick;
  view_.bodies.clear();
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
    BodyView& view = view_.bodies.emplace_back(make_body_view(body.properties, def));
    set_motion(view, motion, def);
    view.server_position = view.position;
  }
}

}  // namespace tilewire::sdk
