// The public `Body`. Each method checks its arguments, and forwards to the match's `Bodies`.
#include <cmath>

#include "content/game_file/kind_keys.hpp"
#include "content/masks.hpp"
#include "match/api/arguments.hpp"
#include "match/game/match_state.hpp"

namespace tilewire {
namespace {

template <class Change>
void change_filter(match::Bodies& bodies, BodyId id, Change change) {
  sim::Filter filter = bodies.at(id).properties.filter;
  change(filter);
  bodies.set_filter(id, filter);
}

void set_body_value(match::Bodies& bodies, BodyId id, std::string_view name, Value value, bool is_boolean,
                    std::optional<Audience> audience) {
  const sim::BodyProperties& old = bodies.at(id).properties;
  bodies.set_values(id, match::checked_values(old.values, name, std::move(value)),
                    match::with_boolean(old.booleans, name, is_boolean));
  if (audience) bodies.set_audience(id, name, *audience);
}

/// Runs `work`, and puts the name of the call in front of any `Error` that it throws.
template <class Work>
auto naming_call(std::string_view call, Work work) {
  try {
    return work();
  } catch (const Error& failure) {
    throw Error(std::string(call) + ": " + failure.what());
  }
}

}  // namespace

bool Body::exists() const { return state_->bodies().exists(id_); }
const std::string& Body::kind() const { return state_->bodies().at(id_).kind->name; }
Team Body::team() const { return state_->bodies().at(id_).properties.filter.team; }
std::optional<Player> Body::player() const {
  return state_->match().player(state_->bodies().at(id_).properties.player);
}
std::optional<Player> Body::owner() const {
  return state_->match().player(state_->bodies().at(id_).properties.owner);
}
std::optional<std::int64_t> Body::tag() const { return state_->bodies().at(id_).properties.tag; }
const MapObject* Body::object() const { return state_->bodies().object(id_); }

Vec2 Body::position() const { return state_->bodies().at(id_).motion.position; }
Vec2 Body::velocity() const { return state_->bodies().at(id_).motion.velocity; }
float Body::angle() const { return state_->bodies().at(id_).motion.angle; }
float Body::spin() const { return state_->bodies().at(id_).motion.spin; }
Rect Body::bounds() const { return state_->bodies().at(id_).shape_bounds(); }
BodyType Body::type() const { return state_->bodies().at(id_).properties.type; }
Input Body::input() const { return state_->bodies().at(id_).rollback.command.input(); }
bool Body::pressed(Buttons button) const { return (state_->bodies().at(id_).pressed & button) != 0; }

float Body::slot(std::string_view name) const {
  const sim::Body& body = state_->bodies().at(id_);
  sim::require_name("slot", name, body.kind->controller.slot_names);
  return StepBody(body).slot(name);
}

void Body::teleport(Vec2 position) const {
  state_->bodies().teleport(id_, match::checked_point(position, "teleport"));
}

void Body::set_velocity(Vec2 velocity) const {
  state_->bodies().set_velocity(id_,
                                match::checked_velocity(velocity, state_->world().def(), "set_velocity"));
}

void Body::set_angle(float degrees) const {
  state_->bodies().set_angle(id_, match::checked_angle(degrees, "set_angle"));
}

void Body::set_spin(float degrees_a_second) const {
  if (!std::isfinite(degrees_a_second)) throw Error("set_spin: the spin is not a number");
  state_->bodies().set_spin(id_, degrees_a_second);
}

void Body::apply_impulse(Vec2 impulse) const {
  const sim::Body& body = state_->bodies().at(id_);
  const Vec2 velocity = body.motion.velocity + impulse / body.kind->mass;
  if (!std::isfinite(length(velocity))) throw Error("apply_impulse: the impulse is not a number");
  state_->bodies().apply_impulse(id_, impulse);
}

void Body::set_type(BodyType type) const {
  if (type > BodyType::fixed) throw Error("set_type: there is no such type");
  if (type == BodyType::dynamic) content::require_solid_shape(*state_->bodies().at(id_).kind);
  state_->bodies().set_type(id_, type);
}

void Body::set_team(Team team) const {
  match::checked_team(team, state_->world().def(), "set_team");
  change_filter(state_->bodies(), id_, [&](sim::Filter& filter) { filter.team = team; });
}

void Body::set_category(const Categories& categories) const {
  const std::uint64_t bits = match::checked_category(categories, state_->world().def());
  change_filter(state_->bodies(), id_, [&](sim::Filter& filter) { filter.category = bits; });
}

void Body::set_collides(const Categories& categories) const {
  const sim::Mask mask = match::checked_mask(categories, state_->world().def());
  change_filter(state_->bodies(), id_, [&](sim::Filter& filter) { filter.collides = mask; });
}

void Body::set_contacts(const Categories& categories) const {
  const sim::WorldDef& def = state_->world().def();
  const sim::Mask mask = match::checked_mask(categories, def);
  change_filter(state_->bodies(), id_,
                [&](sim::Filter& filter) { content::ask_for_contacts(filter, mask, def); });
}

void Body::set_group(int group) const {
  change_filter(state_->bodies(), id_, [&](sim::Filter& filter) {
    filter.group = group;
    filter.team_group = false;
  });
}

void Body::reset_filter() const {
  sim::Filter filter = state_->bodies().at(id_).kind->filter;
  filter.team = team();
  state_->bodies().set_filter(id_, filter);
}

double Body::number(std::string_view name) const {
  return number_in(state_->bodies().at(id_).properties.values, name);
}

std::string Body::text(std::string_view name) const {
  return text_in(state_->bodies().at(id_).properties.values, name);
}

void Body::set(std::string_view name, Value value, std::optional<Audience> audience) const {
  set_body_value(state_->bodies(), id_, name, std::move(value), false, audience);
}

const Values& Body::values(const InternalKey& /*key*/) const {
  return state_->bodies().at(id_).properties.values;
}

const std::vector<std::string>& Body::booleans(const InternalKey& /*key*/) const {
  return state_->bodies().at(id_).properties.booleans;
}

void Body::set_boolean(const InternalKey& /*key*/, std::string_view name, bool value,
                       std::optional<Audience> audience) const {
  set_body_value(state_->bodies(), id_, name, value ? 1.0 : 0.0, true, audience);
}

void Body::erase(std::string_view name) const {
  const sim::BodyProperties& old = state_->bodies().at(id_).properties;
  Values values = old.values;
  values.erase(std::string(name));
  state_->bodies().set_values(id_, std::move(values), match::with_boolean(old.booleans, name, false));
}

double Body::add(std::string_view name, double amount) const {
  const double sum = number(name) + amount;
  set(name, sum);
  return sum;
}

void Body::attach(const Body& carrier, Vec2 offset) const { attach(carrier, offset, {}); }

void Body::attach(const Body& carrier, Vec2 offset, AttachOptions options) const {
  match::checked_point(carrier.position() + match::checked_point(offset, "attach"), "attach");
  state_->bodies().attach(id_, carrier.id(), offset, options.turns);
}

void Body::detach() const { state_->bodies().detach(id_); }

std::optional<Body> Body::carrier() const {
  const BodyId id = state_->bodies().at(id_).properties.carrier;
  return id != BodyId::none ? std::optional(Body(*state_, id)) : std::nullopt;
}

JointId Body::add_joint(const JointDef& def) const {
  return naming_call("add_joint", [&] {
    if (def.to != BodyId::none && state_->bodies().at(def.to).id() == id_)
      throw Error("a body cannot be joined to itself");
    sim::validate(def, def.to == BodyId::none, state_->world().def().tick_rate);
    return state_->bodies().add_joint(id_, def);
  });
}

std::vector<JointView> Body::joints() const { return state_->bodies().joints(id_); }

void Body::remove_joint(JointId joint) const { state_->bodies().remove_joint(id_, joint); }

void Body::set_motor(JointId joint, std::optional<Motor> motor) const {
  naming_call("set_motor", [&] { state_->bodies().set_motor(id_, joint, motor); });
}

void Body::steer(const Input& input) const {
  if (const auto driver = player()) {
    throw Error(std::string("steer: a player controls this body") +
                (driver->bot() ? "; return a bot's input from on_think" : ""));
  }
  state_->bodies().steer(id_, input);
}

void Body::freeze(bool frozen) const { state_->bodies().set_frozen(id_, frozen); }

}  // namespace tilewire
