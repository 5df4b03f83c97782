// `Body` in Lua.
#include <fmt/core.h>

#include "script/joints.hpp"
#include "script/values.hpp"

namespace tilewire::lua {
namespace {

/// What the body's party said, if the body is gone and has been one.
const BodyHandle::PartyFacts* last_facts(const BodyHandle& self) {
  return self.party && !self.body.exists() ? &*self.party : nullptr;
}

Pushed push_kind(BodyHandle& self, Call call) {
  if (self.party) {
    lua_getiuservalue(call.lua, 1, 1);
  } else {
    push(call, self.body.kind());
  }
  return {};
}

Pushed push_part(Call call) {
  lua_getiuservalue(call.lua, 1, 2);
  return {};
}

void attach_to_carrier(const Body& body, Call call) {
  const bool has_options = !call[4].is_nil();
  const Vec2 offset = call[3].is_nil() ? Vec2{} : to_vec2(call[3]);
  AttachOptions options;
  if (has_options) {
    call[4].allow_keys({"turns"});
    if (const Argument turns = call[4].field("turns"); !turns.is_nil()) options.turns = turns.flag();
  }
  body.attach(to_body(call[2]), offset, options);
}

Buttons button_named(Call call) { return Runtime::of(call).match().level().button(call[2].text()); }

std::optional<Audience> to_audience(const Argument& value) {
  if (value.is_nil()) return std::nullopt;
  return static_cast<Audience>(value.choice("audience", {"everyone", "team", "owner"}));
}

std::vector<Member> body_fields() {
  using Self = BodyHandle;
  using M = Members<Self>;
  static constexpr std::array types{"dynamic", "kinematic", "static"};
  return {M::field(
              "position", [](Self& self) { return self.body.position(); }, "teleport"),
          M::field(
              "velocity", [](Self& self) { return self.body.velocity(); }, "set_velocity"),
          M::field("values", [](Self& self) { return AsObject<ValuesOf<Body>>{{self.body}}; }),
          M::field("kind", [](Self& self, Call call) { return push_kind(self, call); }),
          M::field("id", [](Self& self) { return std::int64_t{number(self.body.id())}; }),
          M::field("exists", [](Self& self) { return self.body.exists(); }),
          M::field(
              "team", [](Self& self) { return last_facts(self) ? self.party->team : self.body.team(); },
              "set_team"),
          M::field("player",
                   [](Self& self, Call call) {
                     return last_facts(self) ? Runtime::of(call).match().player(self.party->player)
                                             : self.body.player();
                   }),
          M::field("owner",
                   [](Self& self, Call call) {
                     return last_facts(self) ? Runtime::of(call).match().player(self.party->owner)
                                             : self.body.owner();
                   }),
          M::field("tag", [](Self& self) { return last_facts(self) ? self.party->tag : self.body.tag(); }),
          M::field("object", [](Self& self) { return self.body.object(); }),
          M::field(
              "angle", [](Self& self) { return self.body.angle(); }, "set_angle"),
          M::field(
              "facing", [](Self& self) { return direction(self.body.angle()); }, "set_angle"),
          M::field(
              "spin", [](Self& self) { return self.body.spin(); }, "set_spin"),
          M::field(
              "joints", [](Self& self) { return self.body.joints(); }, "add_joint"),
          M::field("part", [](Self& /*self*/, Call call) { return push_part(call); }),
          M::field("bounds", [](Self& self) { return self.body.bounds(); }),
          M::field(
              "type", [](Self& self) { return types.at(number(self.body.type())); }, "set_type"),
          M::field(
              "input",
              [](Self& self, Call call) {
                return push_input(call, self.body.input(), Runtime::of(call).match().level().buttons());
              },
              "steer"),
          M::field(
              "carrier", [](Self& self) { return self.body.carrier(); }, "attach"),
          M::field("is_body", [](Self& /*self*/) { return true; }),
          M::field("cells", [](Self& /*self*/) { return std::vector<Cell>(); })};
}

std::vector<Member> body_members() {
  using Self = BodyHandle;
  using M = Members<Self>;
  std::vector<Member> members = body_fields();
  members.insert(
      members.end(),
      {M::method("pressed", [](Self& self, Call call) { return self.body.pressed(button_named(call)); }),
       M::method("held",
                 [](Self& self, Call call) { return (self.body.input().buttons & button_named(call)) != 0; }),
       M::method("teleport", [](Self& self, Call call) { self.body.teleport(to_vec2(call[2])); }),
       M::method("set_velocity", [](Self& self, Call call) { self.body.set_velocity(to_vec2(call[2])); }),
       M::method("set_angle", [](Self& self, Call call) { self.body.set_angle(call[2].real()); }),
       M::method("set_spin", [](Self& self, Call call) { self.body.set_spin(call[2].real()); }),
       M::method("apply_impulse", [](Self& self, Call call) { self.body.apply_impulse(to_vec2(call[2])); }),
       M::method("set_type",
                 [](Self& self, Call call) {
                   self.body.set_type(
                       static_cast<BodyType>(call[2].choice("type", {"dynamic", "kinematic", "static"})));
                 }),
       M::method("set_team", [](Self& self, Call call) { self.body.set_team(to_team(call[2])); }),
       M::method("set_category",
                 [](Self& self, Call call) { self.body.set_category(to_categories(call[2])); }),
       M::method("set_collides",
                 [](Self& self, Call call) { self.body.set_collides(to_categories(call[2])); }),
       M::method("set_contacts",
                 [](Self& self, Call call) { self.body.set_contacts(to_categories(call[2])); }),
       M::method("set_group",
                 [](Self& self, Call call) {
                   self.body.set_group(static_cast<int>(call[2].integer(INT32_MIN, INT32_MAX)));
                 }),
       M::method("reset_filter", [](Self& self) { self.body.reset_filter(); }),
       M::method("number", [](Self& self, Call call) { return Amount{self.body.number(call[2].text())}; }),
       M::method("text", [](Self& self, Call call) { return self.body.text(call[2].text()); }),
       M::method("set",
                 [](Self& self, Call call) {
                   set_value(self.body, call[2].text(), call[3], to_audience(call[4]));
                 }),
       M::method("erase", [](Self& self, Call call) { self.body.erase(call[2].text()); }),
       M::method("add", [](Self& self,
                           Call call) { return Amount{self.body.add(call[2].text(), call[3].number())}; }),
       M::method("slot", [](Self& self, Call call) { return Amount{self.body.slot(call[2].text())}; }),
       M::method("add_joint",
                 [](Self& self, Call call) {
                   return std::int64_t{number(self.body.add_joint(to_joint_def(call[2])))};
                 }),
       M::method("remove_joint", [](Self& self, Call call) { self.body.remove_joint(to_joint_id(call[2])); }),
       M::method("set_motor",
                 [](Self& self, Call call) {
                   const std::optional<Motor> motor = to_motor(call[3]);
                   self.body.set_motor(to_joint_id(call[2]), motor);
                 }),
       M::method("attach", [](Self& self, Call call) { attach_to_carrier(self.body, call); }),
       M::method("detach", [](Self& self) { self.body.detach(); }),
       M::method("steer",
                 [](Self& self, Call call) {
                   self.body.steer(to_input(call[2], Runtime::of(call).match().level().buttons()));
                 }),
       M::method("freeze", [](Self& self, Call call) { self.body.freeze(call[2].flag()); }),
       M::metamethod("__tostring", [](Self& self) {
         return fmt::format("{} {}", self.body.exists() ? self.body.kind() : "removed body",
                            number(self.body.id()));
       })});
  return members;
}

}  // namespace

template <>
const Class& class_for<ValuesOf<Body>>() {
  static const Class type = values_class<Body>();
  return type;
}

template <>
const Class& class_for<BodyHandle>() {
  static const Class type{
      .name = "Body",
      .members = body_members(),
      .own_data = "body.values or match.state",
      .order = [](const Argument& self) { return std::int64_t{number(to_body(self).id())}; }};
  return type;
}

}  // namespace tilewire::lua
