#include "tilewire/controller.hpp"

#include <fmt/core.h>

#include "sim/def/validation.hpp"
#include "sim/math/units.hpp"
#include "sim/movement/ground.hpp"
#include "sim/store/body_store.hpp"

namespace tilewire {
namespace {

constexpr float slot_limit = 500000;

void require_number(bool is_number, const sim::Body& body, std::string_view what) {
  if (!is_number) {
    throw Error(fmt::format("the controller of \"{}\" set {} that is not a number", body.kind->name, what));
  }
}

}  // namespace

ControllerSetup::ControllerSetup(Settings settings, const sim::WorldDef& def)
    : Settings(std::move(settings)), buttons_(def.buttons), tick_rate_(def.tick_rate) {}

Buttons ControllerSetup::button(std::string_view name) const {
  if (const auto index = sim::index_of(buttons_, name)) return Buttons{1} << *index;
  refuse("type", fmt::format("needs the button \"{}\": add it to `buttons`", name));
}

float ControllerSetup::speed(std::string_view key, double otherwise) {
  const double most = double{sim::max_tiles_per_tick} * tick_rate_;
  const double speed = number(key, otherwise, {0, most});
  if (speed > most)
    refuse(key, fmt::format("is {} by default, and this tick rate can carry only {}", speed, most));
  return static_cast<float>(speed);
}

int ControllerSetup::ticks(std::string_view key, double otherwise) {
  return sim::nearest(static_cast<float>(number(key, otherwise, {0, 1000}) * tick_rate_));
}

Slot ControllerSetup::slot() {
  if (slots_ == max_slots) refuse("type", fmt::format("takes more than {} slots", max_slots));
  return static_cast<Slot>(slots_++);
}

const std::string& StepBody::kind() const { return read_->kind->name; }
Team StepBody::team() const { return read_->properties.filter.team; }
Vec2 StepBody::position() const { return read_->motion.position; }
Vec2 StepBody::velocity() const { return read_->motion.velocity; }
float StepBody::angle() const { return read_->motion.angle; }
Rect StepBody::bounds() const { return read_->bounds(); }

double StepBody::number(std::string_view name) const { return number_in(read_->properties.values, name); }

Input DrivenBody::input() const { return body_->rollback.command.input(); }
bool DrivenBody::held(Buttons button) const { return (body_->rollback.command.held & button) != 0; }
bool DrivenBody::pressed(Buttons button) const { return (body_->rollback.command.pressed & button) != 0; }
float DrivenBody::dt() const { return store_->def().dt(); }
Vec2 DrivenBody::gravity() const { return store_->def().gravity * body_->kind->gravity_scale; }
Vec2 DrivenBody::cell_size() const { return {1, store_->def().map.cell_height}; }

bool DrivenBody::blocked(const Rect& area) const {
  return store_->tiles().blocked(area, store_->tiles().stopping(body_->properties.filter));
}

std::optional<Ground> DrivenBody::ground(float heading) const {
  return sim::find_ground(*store_, *body_, heading);
}

void DrivenBody::set_velocity(Vec2 velocity) {
  require_number(std::isfinite(length(velocity)), *body_, "a velocity");
  const float most = store_->def().max_speed();
  body_->motion.velocity = length(velocity) > most ? unit(velocity) * most : velocity;
}

void DrivenBody::face(float degrees) {
  require_number(std::isfinite(degrees), *body_, "an angle");
  body_->motion.angle = sim::angle_on_grid(degrees);
  body_->motion.spin = 0;
  if (body_->kind->shape_turns()) store_->physics().adjust(*body_);
}

float DrivenBody::get(Slot slot) const {
  return sim::from_steps(body_->rollback.slots.at(tilewire::number(slot)));
}

void DrivenBody::set(Slot slot, float value) {
  require_number(!std::isnan(value), *body_, "a slot");
  body_->rollback.slots.at(tilewire::number(slot)) =
      sim::to_steps(std::clamp(value, -slot_limit, slot_limit));
}

}  // namespace tilewire
