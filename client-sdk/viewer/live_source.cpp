#include "controls.hpp"
#include "hud.hpp"
#include "link_graphs.hpp"
#include "prompts.hpp"
#include "source.hpp"
#include "tilewire/art.hpp"

namespace tilewire::viewer {
namespace {

class LiveSource : public Source {
 public:
  explicit LiveSource(const ClientOptions& options)
      : address_(options.address), client_(Client::connect(options)) {}

  const MatchView& view() const override { return client_; }
  PlayerId own_player_id() const override { return client_.own_player_id(); }
  std::optional<Ending> ending() const override { return client_.ending(); }
  std::string help() const override {
    if (own_player_id() == PlayerId::none) return "spectating";
    return Controls::help(client_.level(), abilities_) + (prompts_.can_chat() ? "   Enter: chat" : "");
  }

  bool take(const SDL_Event& event) override {
    if (!prompts_.take(event)) return false;
    if (event.type == SDL_KEYDOWN) controls_.ignore(event.key.keysym.scancode);
    return true;
  }
  void handle(const SDL_Event& event, const Canvas& /*canvas*/) override { controls_.handle(event); }

  Seconds update(Seconds elapsed, const Camera& camera) override {
    if (client_.ready() && own_player_id() != PlayerId::none) {
      std::optional<Vec2> own;
      if (const BodyView* body = client_.own_body()) {
        own = camera.to_screen(body->position);
        if (!art_) art_.emplace(client_);
        abilities_ = {art_->has_ladders() && art_->side_on(*body), art_->drops_through(*body)};
      }
      const Input input = controls_.read(client_.level(), own, abilities_);
      client_.set_input(prompts_.is_typing() ? Input{} : input);
    }
    client_.update();
    prompts_.update();
    if (!client_.events().empty() && client_.events().front().as<WorldChanged>() != nullptr) art_.reset();
    if (client_.ready() && client_.active()) graphs_.update(client_, elapsed);
    return elapsed;
  }

  void draw(Canvas& canvas, bool overlay) const override {
    if (overlay) graphs_.draw(canvas);
    prompts_.draw(canvas);
    if (const std::optional<Ending>& ending = client_.ending()) {
      draw_notice(canvas, client_.ready() ? "disconnected" : "cannot join",
                  ending->text + " (" + ending->reason + ")", red);
    } else if (client_.state() == ClientState::joining) {
      draw_notice(canvas, "joining", address_);
    } else if (client_.state() == ClientState::reconnecting) {
      draw_notice(canvas, "reconnecting", "The server has gone quiet.", yellow);
    } else if (const std::string_view error = client_.game_error(); !error.empty()) {
      draw_notice(canvas, client_.paused() ? "paused" : "not reloaded", error.substr(0, error.find('\n')),
                  red);
    }
  }

 private:
  std::string address_;
  Client client_;
  Prompts prompts_{client_};
  std::optional<Art> art_;
  Abilities abilities_;
  Controls controls_;
  LinkGraphs graphs_;
};

}  // namespace

std::unique_ptr<Source> live_source(const ClientOptions& options) {
  return std::make_unique<LiveSource>(options);
}

}  // namespace tilewire::viewer
