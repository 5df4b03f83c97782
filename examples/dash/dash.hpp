// Top-down movement with a dash. The server and the client both register it, so it is predicted.
#pragma once

#include <tilewire/controller.hpp>

class Dash : public tilewire::Controller {
 public:
  explicit Dash(tilewire::ControllerSetup& setup)
      : walk_(tilewire::top_down(setup)),
        button_(setup.button("dash")),
        speed_(setup.speed("dash_speed", 20)),
        dash_ticks_(static_cast<float>(setup.ticks("dash_time", 0.15))),
        rest_ticks_(static_cast<float>(setup.ticks("rest_time", 0.5))),
        ticks_left_(setup.slot()) {}

  void drive(tilewire::DrivenBody& body) const override {
    walk_->drive(body);
    float left = body.get(ticks_left_);
    if (left == 0 && body.pressed(button_)) left = dash_ticks_ + rest_ticks_;
    if (left > rest_ticks_) body.set_velocity(tilewire::direction(body.angle()) * speed_);
    body.set(ticks_left_, left > 0 ? left - 1 : 0);
  }

 private:
  std::unique_ptr<tilewire::Controller> walk_;
  tilewire::Buttons button_;
  float speed_;
  float dash_ticks_;
  float rest_ticks_;
  tilewire::Slot ticks_left_;
};

inline tilewire::Extensions extensions() { return tilewire::Extensions().controller<Dash>("dash"); }
