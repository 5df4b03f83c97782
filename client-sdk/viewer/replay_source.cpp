#include <fmt/core.h>

#include "hud.hpp"
#include "source.hpp"
#include "tilewire/replay.hpp"

namespace tilewire::viewer {
namespace {

constexpr Seconds seek_step{5};
constexpr double max_speed = 8;
/// How far above the bottom bar a click still hits the timeline, in pixels.
constexpr float timeline_reach = 12;

class ReplaySource : public Source {
 public:
  explicit ReplaySource(const std::string& file)
      : replay_(Replay::open(file, {.follows_world_changes = true})) {}

  const MatchView& view() const override { return replay_; }
  std::string help() const override { return "Space: pause   Left/Right: seek   Up/Down: speed"; }

  void handle(const SDL_Event& event, const Canvas& canvas) override {
    const auto scrub = [&](int x) { seek(replay_.duration() * (static_cast<float>(x) / canvas.size().x)); };
    if (event.type == SDL_KEYDOWN) press(event.key);
    if (event.type == SDL_MOUSEBUTTONUP) scrubbing_ = false;
    if (event.type == SDL_MOUSEMOTION && scrubbing_) scrub(event.motion.x);
    if (event.type == SDL_MOUSEBUTTONDOWN) {
      scrubbing_ = static_cast<float>(event.button.y) >= map_screen(canvas).bottom() - timeline_reach;
      if (scrubbing_) scrub(event.button.x);
    }
  }

  Seconds update(Seconds elapsed, const Camera& /*camera*/) override {
    // Seeking is expensive, so only the last seek requested in a frame is performed.
    if (const std::optional<Seconds> target = std::exchange(target_, {})) {
      replay_.seek(*target);
      return {};
    }
    const Seconds played = paused_ || scrubbing_ ? Seconds{} : elapsed * speed_;
    replay_.update(played);
    return played;
  }

  bool seek_and_pause(Seconds time) override {
    seek(time);
    paused_ = true;
    return true;
  }

  void draw(Canvas& canvas, bool /*overlay*/) const override {
    std::string note = replay_.complete() ? "" : "cut off  ";
    if (paused_) note += "paused  ";
    if (speed_ != 1) note += fmt::format("x{}  ", speed_);
    draw_timeline(canvas, replay_.position(), replay_.duration(), note);
  }

 private:
  void seek(Seconds position) { target_ = std::clamp(position, Seconds{}, replay_.duration()); }

  void press(const SDL_KeyboardEvent& key) {
    const Seconds position = target_.value_or(replay_.position());
    const Seconds tick(1.0 / replay_.level().tick_rate());
    switch (key.keysym.sym) {
      case SDLK_SPACE: paused_ = paused_ != (key.repeat == 0); break;
      case SDLK_LEFT: seek(position - seek_step); break;
      case SDLK_RIGHT: seek(position + seek_step); break;
      case SDLK_HOME: seek({}); break;
      case SDLK_END: seek(replay_.duration()); break;
      case SDLK_COMMA: seek_and_pause(position - tick); break;
      case SDLK_PERIOD: seek_and_pause(position + tick); break;
      case SDLK_UP: speed_ = std::min(speed_ * 2, max_speed); break;
      case SDLK_DOWN: speed_ = std::max(speed_ / 2, 1 / max_speed); break;
      default: break;
    }
  }

  Replay replay_;
  std::optional<Seconds> target_;
  double speed_ = 1;
  bool paused_ = false;
  bool scrubbing_ = false;
};

}  // namespace

std::unique_ptr<Source> replay_source(const std::string& file) {
  return std::make_unique<ReplaySource>(file);
}

}  // namespace tilewire::viewer
