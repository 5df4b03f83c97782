// What a controller reads and sets of its own body. senses.cpp has its questions about the world.
#include "tilewire/controller.hpp"

#include <fmt/core.h>

#include "sim/def/validation.hpp"
#include "sim/math/units.hpp"
#include "sim/movement/impulses.hpp"
#include "sim/store/body_store.hpp"

namespace tilewire {
namespace {

/// A body that has fallen this far into a one-way surface does not land on it again.
constexpr float dropping_depth = 0.1F;

void require_number(bool is_number, const sim::Body& body, std::string_view what) {
  if (!is_number) {
    throw Error(fmt::format("the controller of \"{}\" set {} that is not a number", body.kind->name, what));
  }
}

}  // namespace

ControllerSetup::ControllerSetup(Settings settings, const sim::WorldDef& def, sim::ControllerTraits& traits)
    : Settings(std::move(settings)), buttons_(def.buttons), tick_rate_(def.tick_rate), traits_(&traits) {}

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

Slot ControllerSetup::slot() { return slot(""); }

Slot ControllerSetup::slot(std::string_view name) {
  std::vector<std::string>& names = traits_->slot_names;
  if (names.size() == max_slots) refuse("type", fmt::format("takes more than {} slots", max_slots));
  if (!name.empty() && sim::index_of(names, name))
    refuse("type", fmt::format("has two slots named \"{}\"", name));
  names.emplace_back(name);
  return static_cast<Slot>(names.size() - 1);
}

const std::string& StepBody::kind() const { return read_->kind->name; }
Team StepBody::team() const { return read_->properties.filter.team; }
Vec2 StepBody::position() const { return read_->motion.position; }
Vec2 StepBody::velocity() const { return read_->motion.velocity; }
float StepBody::angle() const { return read_->motion.angle; }
float StepBody::spin() const { return read_->motion.spin; }
Rect StepBody::bounds() const { return read_->shape_bounds(); }

double StepBody::number(std::string_view name) const { return number_in(read_->properties.values, name); }

float StepBody::slot(std::string_view name) const {
  const auto index = name.empty() ? std::nullopt : sim::index_of(read_->kind->controller.slot_names, name);
  return index ? sim::from_steps(read_->rollback.slots.at(*index)) : 0;
}

Input StepBody::input() const { return read_->rollback.command.input(); }
bool StepBody::held(Buttons button) const { return (read_->rollback.command.held & button) != 0; }
bool StepBody::pressed(Buttons button) const { return (read_->pressed & button) != 0; }

Tick DrivenBody::tick() const { return store_->tick(); }
float DrivenBody::dt() const { return store_->def().dt(); }
Vec2 DrivenBody::gravity() const { return store_->def().gravity * body_->kind->gravity_scale; }
Vec2 DrivenBody::cell_size() const { return {1, store_->def().map.cell_height}; }

bool DrivenBody::climbing() const { return body_->rollback.climbing; }

void DrivenBody::set_velocity(Vec2 velocity) {
  require_number(std::isfinite(length(velocity)), *body_, "a velocity");
  body_->motion.velocity = sim::within_max_speed(velocity, store_->def());
}

void DrivenBody::apply_impulse(Vec2 impulse) {
  require_number(std::isfinite(length(impulse / body_->kind->mass)), *body_, "an impulse");
  sim::apply_impulse(*store_, *body_, impulse);
}

void DrivenBody::set_spin(float degrees_a_second) {
  require_number(!std::isnan(degrees_a_second), *body_, "a spin");
  const float most = sim::max_degrees_per_tick / dt();
  if (!body_->kind->fixed_rotation) body_->motion.spin = std::clamp(degrees_a_second, -most, most);
}

void DrivenBody::drop_through() {
  const float seconds = gravity().y > 0 ? std::min(1.0F, std::sqrt(2 * dropping_depth / gravity().y)) : 0;
  body_->rollback.dropping = store_->def().ticks(seconds) + 1;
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
      sim::to_steps(std::clamp(value, -sim::slot_limit, sim::slot_limit));
}

}  // namespace tilewire
