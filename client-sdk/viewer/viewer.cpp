#include "viewer.hpp"

#include <algorithm>
#include <thread>

#include "chat_log.hpp"
#include "hud.hpp"
#include "scene.hpp"
#include "source.hpp"

namespace tilewire::viewer {
namespace {

using Clock = std::chrono::steady_clock;

/// Without vsync, these minimum frame times keep the loop from spinning.
constexpr Seconds shortest_frame{1.0 / 144};
constexpr Seconds offscreen_frame{1.0 / 60};

class Viewer {
 public:
  Viewer(const Options& options, Canvas& canvas, Source& source)
      : options_(options),
        canvas_(canvas),
        source_(source),
        view_(source.view()),
        overlay_(options.overlay) {}

  void run() {
    Seconds wait = options_.screenshot && source_.seek_and_pause(options_.after) ? Seconds{} : options_.after;
    for (Clock::time_point last = Clock::now(); handle_events();) {
      const Clock::time_point now = Clock::now();
      const Seconds elapsed = now - std::exchange(last, now);
      if (scene_) wait -= elapsed;
      update(elapsed);
      if (options_.screenshot && ((scene_ && wait <= Seconds{}) || source_.ending())) {
        draw();
        canvas_.save(*options_.screenshot);
        return;
      }
      if (!canvas_.offscreen()) {
        draw();
        canvas_.present();
      } else if (source_.ending()) {
        return;
      }
      std::this_thread::sleep_until(now + (canvas_.offscreen() ? offscreen_frame : shortest_frame));
    }
    if (options_.screenshot) throw std::runtime_error("the window was closed before the screenshot");
  }

 private:
  bool watching() const { return source_.own_player_id() == PlayerId::none; }

  /// Returns false when it is time to quit.
  bool handle_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (source_.take(event)) continue;
      const SDL_Keycode key = event.type == SDL_KEYDOWN && event.key.repeat == 0 ? event.key.keysym.sym : 0;
      if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
      if (key == SDLK_F1) overlay_ = !overlay_;
      if (key == SDLK_TAB) roster_ = !roster_;
      if (key == SDLK_f && watching()) follow_next();
      source_.handle(event, canvas_);
    }
    return true;
  }

  /// Follows the next player. After the last player, shows the whole map.
  void follow_next() {
    const auto next = std::ranges::upper_bound(view_.players(), followed_, {}, &PlayerInfo::id);
    followed_ = next == view_.players().end() ? PlayerId::none : next->id;
    camera_.release();
  }

  void update(Seconds elapsed) {
    const Seconds played = source_.update(elapsed, camera_);
    if (!view_.ready()) return;
    if (!scene_ || std::ranges::any_of(view_.events(), &Event::as<WorldChanged>)) {
      scene_.emplace(canvas_, camera_, view_);
      camera_.release();
    }
    scene_->update(played);
    chat_.update(view_, played);
    if (!watching()) followed_ = source_.own_player_id();
    std::optional<CameraTarget> target;
    for (const BodyView& body : view_.bodies()) {
      if (followed_ != PlayerId::none && body.player == followed_)
        target = {body.position, scene_->art().side_on(body)};
    }
    camera_.update(view_.level().bounds(), map_screen(canvas_), target, elapsed);
  }

  void draw() {
    canvas_.clear(dark_background);
    if (scene_) {
      scene_->draw();
      if (overlay_) scene_->draw_overlay();
      if (roster_) draw_roster(canvas_, view_, followed_);
      chat_.draw(canvas_);
      draw_top_bar(canvas_, view_, scene_->art().map_title());
      draw_bottom_bar(canvas_, source_.help() + (watching() ? "   F: follow" : "") +
                                   "   Tab: players   F1: overlay   Esc: quit");
      if (!source_.ending()) draw_phase(canvas_, view_);
    }
    source_.draw(canvas_, overlay_);
  }

  const Options& options_;
  Canvas& canvas_;
  Source& source_;
  const MatchView& view_;
  Camera camera_;
  std::optional<Scene> scene_;
  ChatLog chat_;
  PlayerId followed_{};
  bool overlay_;
  bool roster_ = true;
};

}  // namespace

std::optional<Ending> show(const Options& options) {
  Canvas canvas(options.size.first, options.size.second);
  const std::unique_ptr<Source> source =
      options.replay ? replay_source(*options.replay) : live_source(options.join);
  // SDL silently falls back to off-screen drawing when there is no display.
  if (canvas.offscreen() && !options.screenshot && SDL_getenv("SDL_VIDEODRIVER") == nullptr)
    throw std::runtime_error("there is no display. Without one, use --screenshot FILE");
  Viewer(options, canvas, *source).run();
  return source->ending();
}

}  // namespace tilewire::viewer
