#include "replay/playback.hpp"

#include <algorithm>

#include "sim/math/units.hpp"

namespace tilewire::sdk {

Playback::Playback(Recording recording) : recording_(std::move(recording)) {
  shown_.begin(recording_.compiled());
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

const RecordedFrame* Playback::upcoming() {
  if (next_frame_ == frames_.size()) {
    if (next_block_ == recording_.block_count()) return nullptr;
    frames_ = recording_.frames(next_block_++);
    next_frame_ = 0;
  }
  return &frames_[next_frame_];
}

void Playback::seek(double seconds) {
  seconds = std::clamp(seconds, 0.0, duration());
  next_block_ = recording_.starting_point(tick_at(seconds));
  frames_.clear();
  next_frame_ = next_event_ = 0;
  bodies_.clear();
  play_to(seconds);
  shown_.events.clear();
}

void Playback::play_to(double seconds) {
  position_ = std::clamp(seconds, 0.0, duration());
  const double tick = tick_at(position_);
  shown_.events.clear();
  while (const RecordedFrame* frame = upcoming()) {
    const bool due = sim::as_double(frame->tick) <= tick;
    for (; next_event_ < frame->events.size() &&
           (due || sim::as_double(frame->events[next_event_].tick) <= tick);
         ++next_event_) {
      shown_.apply(frame->events[next_event_]);
    }
    if (!due) break;
    apply(*frame);
    ++next_frame_;
    next_event_ = 0;
  }
  if (upcoming() == nullptr) shown_.end_contacts(applied_);
  paint(tick);
}

void Playback::apply(const RecordedFrame& frame) {
  applied_ = frame.tick;
  for (const auto& [id, why] : frame.removals) {
    const auto body = bodies_.extract(id);
    if (body.empty()) continue;
    const Party party = sim::Identity::of(body.mapped().properties).party(recording_.compiled()->def());
    shown_.events.emplace_back(frame.tick, BodyRemoved{party, body.mapped().motion.position, why});
  }
  for (const sim::BodyProperties& properties : frame.properties)
    bodies_[properties.id].properties = properties;
  for (const auto& [id, motion] : frame.poses) {
    if (const auto body = bodies_.find(id); body != bodies_.end()) body->second.motion = motion;
  }
  if (frame.whole) shown_.adopt(frame.state, frame.tick);
}

void Playback::paint(double tick) {
  const sim::WorldDef& def = recording_.compiled()->def();
  const RecordedFrame* next = upcoming();
  shown_.now = tick;
  shown_.bodies.clear();
  for (const auto& [id, body] : bodies_) {
    sim::Motion motion = body.motion;
    if (next != nullptr && next->poses.contains(id)) {
      const auto restated = std::ranges::find(next->properties, id, &sim::BodyProperties::id);
      const bool jumps =
          restated != next->properties.end() && restated->teleports != body.properties.teleports;
      const double share = (tick - sim::as_double(applied_)) / static_cast<double>(next->tick - applied_);
      if (!jumps) motion = sim::between(motion, next->poses.at(id), static_cast<float>(share));
    }
    BodyView& view = shown_.bodies.emplace_back(describe(body.properties, def));
    place(view, motion, def);
    view.server_position = view.position;
  }
}

}  // namespace tilewire::sdk
