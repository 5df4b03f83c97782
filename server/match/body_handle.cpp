#include "content/kind_keys.hpp"
#include "content/masks.hpp"
#include "match/arguments.hpp"
#include "match/play.hpp"
#include "sim/units.hpp"

namespace tilewire {
namespace {

template <class Change>
void change_facts(sim::World& world, sim::Body& body, Change change) {
  sim::Facts facts = body.facts;
  change(facts);
  world.restate(body, std::move(facts));
}

template <class Change>
void change_motion(sim::World& world, sim::Body& body, Change change) {
  sim::Motion motion = body.motion;
  change(motion);
  world.set_motion(body, motion);
}

}  // namespace

bool Body::exists() const { return play_->world_.stage().find(id_) != nullptr; }
const std::string& Body::kind() const { return play_->body(id_).kind->name; }
Team Body::team() const { return play_->body(id_).facts.filter.team; }
std::optional<Player> Body::player() const { return play_->match_.player(play_->body(id_).facts.player); }
std::optional<Player> Body::owner() const { return play_->match_.player(play_->body(id_).facts.owner); }
std::optional<std::int64_t> Body::tag() const { return play_->body(id_).facts.tag; }

const MapObject* Body::object() const {
  const auto annex = play_->annexes_.find(play_->body(id_).id());
  const std::optional<std::size_t> index =
      annex != play_->annexes_.end() ? annex->second.object : std::nullopt;
  return index ? &play_->game().objects[*index] : nullptr;
}

Vec2 Body::position() const { return play_->body(id_).motion.position; }
Vec2 Body::velocity() const { return play_->body(id_).motion.velocity; }
float Body::angle() const { return play_->body(id_).motion.angle; }
Rect Body::bounds() const { return play_->body(id_).bounds(); }
BodyType Body::type() const { return play_->body(id_).facts.type; }
Input Body::input() const { return play_->body(id_).memory.command.input(); }
bool Body::pressed(Buttons button) const { return (play_->body(id_).pressed & button) != 0; }

void Body::teleport(Vec2 position) const {
  play_->world_.teleport(play_->body(id_), match::checked_point(position, "teleport"));
}

void Body::set_velocity(Vec2 velocity) const {
  match::checked_velocity(velocity, play_->world_.def(), "set_velocity");
  change_motion(play_->world_, play_->body(id_), [&](sim::Motion& motion) { motion.velocity = velocity; });
}

void Body::set_angle(float degrees) const {
  change_motion(play_->world_, play_->body(id_),
                [&](sim::Motion& motion) { motion.angle = match::checked_angle(degrees, "set_angle"); });
}

void Body::set_spin(float degrees_a_second) const {
  change_motion(play_->world_, play_->body(id_), [&](sim::Motion& motion) {
    motion.spin = match::checked_angle(degrees_a_second, "set_spin");
  });
}

void Body::apply_impulse(Vec2 impulse) const {
  const sim::Body& body = play_->body(id_);
  const Vec2 velocity = body.motion.velocity + impulse / body.kind->mass;
  if (!std::isfinite(length(velocity))) throw Error("apply_impulse: the impulse is not a number");
  if (body.dynamic())
    set_velocity(unit(velocity) * std::min(length(velocity), play_->world_.def().max_speed()));
}

void Body::set_type(BodyType type) const {
  if (type > BodyType::fixed) throw Error("set_type: there is no such type");
  if (type == BodyType::dynamic) content::require_solid_shape(*play_->body(id_).kind);
  change_facts(play_->world_, play_->body(id_), [&](sim::Facts& facts) { facts.type = type; });
}

void Body::set_team(Team team) const {
  match::checked_team(team, play_->world_.def(), "set_team");
  change_facts(play_->world_, play_->body(id_), [&](sim::Facts& facts) { facts.filter.team = team; });
}

void Body::set_category(const Categories& categories) const {
  const std::uint64_t bits = match::checked_category(categories, play_->world_.def());
  change_facts(play_->world_, play_->body(id_), [&](sim::Facts& facts) { facts.filter.category = bits; });
}

void Body::set_collides(const Categories& categories) const {
  const sim::Mask mask = match::checked_mask(categories, play_->world_.def());
  change_facts(play_->world_, play_->body(id_), [&](sim::Facts& facts) { facts.filter.collides = mask; });
}

void Body::set_contacts(const Categories& categories) const {
  const sim::WorldDef& def = play_->world_.def();
  const sim::Mask mask = match::checked_mask(categories, def);
  change_facts(play_->world_, play_->body(id_),
               [&](sim::Facts& facts) { content::ask_for_contacts(facts.filter, mask, def); });
}

void Body::set_group(int group) const {
  change_facts(play_->world_, play_->body(id_), [&](sim::Facts& facts) {
    facts.filter.group = group;
    facts.filter.team_group = false;
  });
}

void Body::reset_filter() const {
  sim::Filter filter = play_->body(id_).kind->filter;
  filter.team = team();
  change_facts(play_->world_, play_->body(id_), [&](sim::Facts& facts) { facts.filter = filter; });
}

double Body::number(std::string_view name) const { return number_in(play_->body(id_).facts.values, name); }
std::string Body::text(std::string_view name) const { return text_in(play_->body(id_).facts.values, name); }

void Body::set(std::string_view name, Value value, std::optional<Audience> audience) const {
  sim::Body& body = play_->body(id_);
  change_facts(play_->world_, body, [&](sim::Facts& facts) {
    facts.values = match::checked_values(facts.values, name, std::move(value));
  });
  if (!audience || *audience == play_->audience(id_, name)) return;
  play_->annexes_[id_].audiences.insert_or_assign(std::string(name), *audience);
  ++body.revision;
}

void Body::erase(std::string_view name) const {
  change_facts(play_->world_, play_->body(id_),
               [&](sim::Facts& facts) { facts.values.erase(std::string(name)); });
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
  change_facts(play_->world_, play_->body(id_), [&](sim::Facts& facts) {
    facts.carrier = carrier.id();
    facts.carry_offset = sim::on_grid(offset);
  });
}

void Body::detach() const {
  change_facts(play_->world_, play_->body(id_), [](sim::Facts& facts) { facts.carrier = BodyId::none; });
}

std::optional<Body> Body::carrier() const {
  const BodyId id = play_->body(id_).facts.carrier;
  return id != BodyId::none ? std::optional(Body(*play_, id)) : std::nullopt;
}

void Body::steer(const Input& input) const {
  if (player()) throw Error("steer: a player controls this body");
  sim::Command& command = play_->body(id_).memory.command;
  sim::Command next = sim::Command::from(input);
  next.pressed = command.pressed | (next.held & ~command.held);
  command = next.sanitized(play_->world_.def().buttons.size());
}

void Body::freeze(bool frozen) const {
  change_facts(play_->world_, play_->body(id_), [&](sim::Facts& facts) {
    facts.frozen = frozen;
    facts.thaws.reset();
  });
}

}  // namespace tilewire
