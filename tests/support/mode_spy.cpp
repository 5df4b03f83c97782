#include "support/mode_spy.hpp"

#include <memory>
#include <utility>

namespace tilewire::test {
namespace {

class ModeSpy : public Mode {
 public:
  ModeSpy(std::unique_ptr<Mode> inner, RunningMatches& running)
      : inner_(std::move(inner)), running_(&running) {}
  ~ModeSpy() override {
    std::erase_if(*running_, [this](const auto& entry) { return entry.second == match_; });
  }

  void on_start(Match& match) override {
    match_ = &match;
    (*running_)[match.name()] = match_;
    inner_->on_start(match);
  }
  void on_tick(Match& match) override { inner_->on_tick(match); }
  void on_time_up(Match& match) override { inner_->on_time_up(match); }
  void on_join(Match& match, const Player& player) override { inner_->on_join(match, player); }
  void on_spawn(Match& match, const Body& body) override { inner_->on_spawn(match, body); }
  void on_leave(Match& match, const Player& player) override { inner_->on_leave(match, player); }
  void on_message(Match& match, const Player& player, const Message& message) override {
    inner_->on_message(match, player, message);
  }
  void on_contact_begin(Match& match, const Contact& contact) override {
    inner_->on_contact_begin(match, contact);
  }
  void on_contact_update(Match& match, const Contact& contact) override {
    inner_->on_contact_update(match, contact);
  }
  void on_contact_end(Match& match, const Contact& contact) override {
    inner_->on_contact_end(match, contact);
  }
  void on_ray(Match& match, const RayShot& shot) override { inner_->on_ray(match, shot); }
  void on_joint_break(Match& match, const JointView& joint) override { inner_->on_joint_break(match, joint); }
  void on_remove(Match& match, const Body& body, Removal why) override {
    inner_->on_remove(match, body, why);
  }
  bool on_crushed(Match& match, const Body& body) override { return inner_->on_crushed(match, body); }
  void on_map_unload(Match& match, const std::string& next) override { inner_->on_map_unload(match, next); }
  void on_map_load(Match& match) override { inner_->on_map_load(match); }
  std::optional<std::string> on_join_request(Match& match, const JoinRequest& request) override {
    return inner_->on_join_request(match, request);
  }
  std::optional<Input> on_think(Match& match, const Player& player) override {
    return inner_->on_think(match, player);
  }
  std::optional<std::string> on_chat(Match& match, const Player& player, const ChatLine& line) override {
    return inner_->on_chat(match, player, line);
  }
  void on_admin_message(Match& match, const Message& message) override {
    inner_->on_admin_message(match, message);
  }

 private:
  std::unique_ptr<Mode> inner_;
  RunningMatches* running_;
  Match* match_ = nullptr;
};

}  // namespace

ModeDef spy_on(ModeDef mode, RunningMatches& running) {
  return {mode.name, [create = std::move(mode.create), &running](Settings& rules) {
            return std::make_unique<ModeSpy>(create(rules), running);
          }};
}

}  // namespace tilewire::test
