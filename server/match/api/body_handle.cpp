#include "content/kind_keys.hpp"
#include "content/masks.hpp"
#include "match/api/arguments.hpp"
#include "match/game/match_state.hpp"
#include "sim/math/units.hpp"

namespace tilewire {
namespace {

template <class Change>
void change_properties(sim::World& world, sim::Body& body, Change change) {
  sim::BodyProperties properties = body.properties;
  change(properties);
  world.set_properties(body, std::move(properties));
}

template <class Change>
void change_motion(sim::World& world, sim::Body& body, Change change) {
  sim::Motion motion = body.motion;
  change(motion);
  world.set_motion(body, motion);
}

}  // namespace

bool Body::exists() const { return state_->world_.store().find(id_) != nullptr; }
const std::string& Body::kind() const { return state_->body(id_).kind->name; }
Team Body::team() const { return state_->body(id_).properties.filter.team; }
std::optional<Player> Body::player() const {
  return state_->match_.player(state_->body(id_).properties.player);
}
std::optional<Player> Body::owner() const {
  return state_->match_.player(state_->body(id_).properties.owner);
}
std::optional<std::int64_t> Body::tag() const { return state_->body(id_).properties.tag; }

const MapObject* Body::object() const {
  const auto server_data = state_->server_data_.find(state_->body(id_).id());
  const std::optional<std::size_t> index =
      server_data != state_->server_data_.end() ? server_data->second.object : std::nullopt;
  return index ? &state_->game().objects[*index] : nullptr;
}

Vec2 Body::position() const { return state_->body(id_).motion.position; }
Vec2 Body::velocity() const { return state_->body(id_).motion.velocity; }
float Body::angle() const { return state_->body(id_).motion.angle; }
Rect Body::bounds() const { return state_->body(id_).bounds(); }
BodyType Body::type() const { return state_->body(id_).properties.type; }
Input Body::input() const { return state_->body(id_).rollback.command.input(); }
bool Body::pressed(Buttons button) const { return (state_->body(id_).pressed & button) != 0; }

void Body::teleport(Vec2 position) const {
  state_->world_.teleport(state_->body(id_), match::checked_point(position, "teleport"));
}

void Body::set_velocity(Vec2 velocity) const {
  match::checked_velocity(velocity, state_->world_.def(), "set_velocity");
  change_motion(state_->world_, state_->body(id_), [&](sim::Motion& motion) { motion.velocity = velocity; });
}

void Body::set_angle(float degrees) const {
  change_motion(state_->world_, state_->body(id_),
                [&](sim::Motion& motion) { motion.angle = match::checked_angle(degrees, "set_angle"); });
}

void Body::set_spin(float degrees_a_second) const {
  change_motion(state_->world_, state_->body(id_), [&](sim::Motion& motion) {
    motion.spin = match::checked_angle(degrees_a_second, "set_spin");
  });
}

void Body::apply_impulse(Vec2 impulse) const {
  const sim::Body& body = state_->body(id_);
  const Vec2 velocity = body.motion.velocity + impulse / body.kind->mass;
  if (!std::isfinite(length(velocity))) throw Error("apply_impulse: the impulse is not a number");
  if (body.dynamic())
    set_velocity(unit(velocity) * std::min(length(velocity), state_->world_.def().max_speed()));
}

void Body::set_type(BodyType type) const {
  if (type > BodyType::fixed) throw Error("set_type: there is no such type");
  if (type == BodyType::dynamic) content::require_solid_shape(*state_->body(id_).kind);
  change_properties(state_->world_, state_->body(id_),
                    [&](sim::BodyProperties& properties) { properties.type = type; });
}

void Body::set_team(Team team) const {
  match::checked_team(team, state_->world_.def(), "set_team");
  change_properties(state_->world_, state_->body(id_),
                    [&](sim::BodyProperties& properties) { properties.filter.team = team; });
}

void Body::set_category(const Categories& categories) const {
  const std::uint64_t bits = match::checked_category(categories, state_->world_.def());
  change_properties(state_->world_, state_->body(id_),
                    [&](sim::BodyProperties& properties) { properties.filter.category = bits; });
}

void Body::set_collides(const Categories& categories) const {
  const sim::Mask mask = match::checked_mask(categories, state_->world_.def());
  change_properties(state_->world_, state_->body(id_),
                    [&](sim::BodyProperties& properties) { properties.filter.collides = mask; });
}

void Body::set_contacts(const Categories& categories) const {
  const sim::WorldDef& def = state_->world_.def();
  const sim::Mask mask = match::checked_mask(categories, def);
  change_properties(state_->world_, state_->body(id_), [&](sim::BodyProperties& properties) {
    content::ask_for_contacts(properties.filter, mask, def);
  });
}

void Body::set_group(int group) const {
  change_properties(state_->world_, state_->body(id_), [&](sim::BodyProperties& properties) {
    properties.filter.group = group;
    properties.filter.team_group = false;
  });
}

void Body::reset_filter() const {
  sim::Filter filter = state_->body(id_).kind->filter;
  filter.team = team();
  change_properties(state_->world_, state_->body(id_),
                    [&](sim::BodyProperties& properties) { properties.filter = filter; });
}

double Body::number(std::string_view name) const {
  return number_in(state_->body(id_).properties.values, name);
}
std::string Body::text(std::string_view name) const {
  return text_in(state_->body(id_).properties.values, name);
}

void Body::set(std::string_view name, Value value, std::optional<Audience> audience) const {
  sim::Body& body = state_->body(id_);
  change_properties(state_->world_, body, [&](sim::BodyProperties& properties) {
    properties.values = match::checked_values(properties.values, name, std::move(value));
  });
  if (!audience || *audience == state_->audience(id_, name)) return;
  state_->server_data_[id_].audiences.insert_or_assign(std::string(name), *audience);
  ++body.revision;
}

void Body::erase(std::string_view name) const {
  change_properties(state_->world_, state_->body(id_),
                    [&](sim::BodyProperties& properties) { properties.values.erase(std::string(name)); });
}

double Body::add(std::string_view name, double amount) const {
  const double sum = number(name) + amount;
  set(name, sum);
  return sum;
}

void Body::attach(const Body& carrier, Vec2 offset) const {
  for (std::optional<Body> link = carrier; link; link = link->carrier()) {
    if (*link == *this) throw Error("attach: a body cannot carry itself");
  }
  teleport(carrier.position() + match::checked_point(offset, "attach"));
  change_properties(state_->world_, state_->body(id_), [&](sim::BodyProperties& properties) {
    properties.carrier = carrier.id();
    properties.carry_offset = sim::on_grid(offset);
  });
}

void Body::detach() const {
  change_properties(state_->world_, state_->body(id_),
                    [](sim::BodyProperties& properties) { properties.carrier = BodyId::none; });
}

std::optional<Body> Body::carrier() const {
  const BodyId id = state_->body(id_).properties.carrier;
  return id != BodyId::none ? std::optional(Body(*state_, id)) : std::nullopt;
}

void Body::steer(const Input& input) const {
  if (player()) throw Error("steer: a player controls this body");
  sim::Command& command = state_->body(id_).rollback.command;
  sim::Command next = sim::Command::from(input);
  next.pressed = command.pressed | (next.held & ~command.held);
  command = next.sanitized(state_->world_.def().buttons.size());
}

void Body::freeze(bool frozen) const {
  change_properties(state_->world_, state_->body(id_), [&](sim::BodyProperties& properties) {
    properties.frozen = frozen;
    properties.thaws.reset();
  });
}

}  // namespace tilewire
