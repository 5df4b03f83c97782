#include "lua/step_body.hpp"

#include <algorithm>

#include "base/internal_key.hpp"
#include "lua/geometry.hpp"
#include "sim/bodies/body.hpp"
#include "sim/math/units.hpp"

namespace tilewire::lua {
namespace {

/// What the search for the ground costs of the budget, in instructions.
constexpr int ground_cost = 200;

struct ReadBody {
  const StepBody* body;
  const sim::WorldDef* def;
};

struct SteeredBody {
  DrivenBody* body;
  const sim::WorldDef* def;
  const ControllerData* data;
};

struct StepValues {
  const sim::BodyProperties* properties;
};

struct BodySlots : SteeredBody {
  Slot named(const Argument& name) const {
    return data->slots[sim::require_name("slot", name.text(), data->slot_names)];
  }
};

struct BodySettings {
  const ControllerData* data;
};

const Class& ground_class() {
  static const Class type{"Ground"};
  return type;
}

Pushed push_setting(Call call, const ControllerData& data, std::string_view name) {
  const auto found = std::ranges::find(data.settings, name, &Settings::Entry::key);
  if (found == data.settings.end()) {
    std::vector<std::string> names(data.settings.size());
    std::ranges::transform(data.settings, names.begin(), &Settings::Entry::key);
    throw Error(sim::unknown_name("setting", name, names));
  }
  if (const auto* amount = std::get_if<double>(&found->value)) push(call, Amount{*amount});
  if (const auto* text = std::get_if<std::string>(&found->value)) push(call, *text);
  if (const auto* flag = std::get_if<bool>(&found->value)) push(call, *flag);
  return {};
}

Pushed push_ground(SteeredBody& self, Call call) {
  call.charge(ground_cost);
  const std::optional<Ground> ground = self.body->ground(call[2].is_nil() ? 0 : call[2].real());
  if (!ground) {
    push(call, std::nullopt);
    return {};
  }
  push_record(call, ground_class(), 2);
  set_field(call, "normal", ground->normal);
  set_field(call, "velocity", ground->velocity);
  return {};
}

bool is_blocked(SteeredBody& self, Call call) {
  const Rect area = to_rect(call[2]);
  if (!sim::in_world(area)) call[2].refuse("a Rect of finite numbers, with no negative size");
  const double cells = (double{area.width} + 2) * (double{area.height} / self.def->map.cell_height + 2);
  call.charge(static_cast<std::int64_t>(cells));
  return self.body->blocked(area);
}

}  // namespace

template <>
const Class& class_for<StepValues>() {
  static const Class type{
      "Values",
      {Members<StepValues>::metamethod("__index",
                                       [](StepValues& self, Call call) {
                                         return push_value(call, self.properties->values,
                                                           self.properties->booleans, call[2].text());
                                       }),
       Members<StepValues>::metamethod("__newindex", [](StepValues& /*self*/) {
         throw Error("only the rules can set a value. A controller keeps its state in its slots");
       })}};
  return type;
}

template <>
const Class& class_for<BodySlots>() {
  using M = Members<BodySlots>;
  static const Class type{
      "Slots",
      {M::metamethod("__index",
                     [](BodySlots& self, Call call) { return Amount{self.body->get(self.named(call[2]))}; }),
       M::metamethod("__newindex", [](BodySlots& self, Call call) {
         const Slot slot = self.named(call[2]);
         self.body->set(slot, Argument(call.lua, 3, call[2].text()).real());
       })}};
  return type;
}

template <>
const Class& class_for<BodySettings>() {
  using M = Members<BodySettings>;
  static const Class type{
      "Settings",
      {M::metamethod("__index", [](BodySettings& self,
                                   Call call) { return push_setting(call, *self.data, call[2].text()); }),
       M::metamethod("__newindex", [](BodySettings& /*self*/) {
         throw Error("a setting cannot be assigned. A controller keeps its state in its slots");
       })}};
  return type;
}

namespace {

/// The members of `StepBody`, which `DrivenBody` has too.
template <class Self>
std::vector<Member> reading_members(std::initializer_list<Member> more) {
  using M = Members<Self>;
  std::vector<Member> members(more);
  members.insert(
      members.end(),
      {M::field("kind", [](Self& self) { return std::string_view(self.body->kind()); }),
       M::field("team",
                [](Self& self) -> std::optional<std::string_view> {
                  const std::size_t team = number(self.body->team());
                  if (team == 0 || team > self.def->teams.size()) return std::nullopt;
                  return self.def->teams[team - 1];
                }),
       M::field("position", [](Self& self) { return self.body->position(); }),
       M::field(
           "velocity", [](Self& self) { return self.body->velocity(); }, "set_velocity"),
       M::field(
           "angle", [](Self& self) { return self.body->angle(); }, "face"),
       M::field(
           "facing", [](Self& self) { return direction(self.body->angle()); }, "face"),
       M::field("bounds", [](Self& self) { return self.body->bounds(); }),
       M::field(
           "values",
           [](Self& self) { return AsObject<StepValues>{{&self.body->read(InternalKey{}).properties}}; }),
       M::method("number", [](Self& self, Call call) { return Amount{self.body->number(call[2].text())}; })});
  return members;
}

}  // namespace

template <>
const Class& class_for<ReadBody>() {
  static const Class type{"StepBody", reading_members<ReadBody>({})};
  return type;
}

template <>
const Class& class_for<SteeredBody>() {
  using Self = SteeredBody;
  using M = Members<Self>;
  static const Class type{
      .name = "DrivenBody",
      .members = reading_members<Self>(
          {M::field("slots", [](Self& self) { return AsObject<BodySlots>{{self}}; }),
           M::field("settings", [](Self& self) { return AsObject<BodySettings>{{self.data}}; }),
           M::field(
               "input",
               [](Self& self, Call call) { return push_input(call, self.body->input(), self.def->buttons); }),
           M::field("dt", [](Self& self) { return self.body->dt(); }),
           M::field("gravity", [](Self& self) { return self.body->gravity(); }),
           M::field("cell_size", [](Self& self) { return self.body->cell_size(); }),
           M::method(
               "held",
               [](Self& self, Call call) { return self.body->held(self.def->button_named(call[2].text())); }),
           M::method("pressed",
                     [](Self& self, Call call) {
                       return self.body->pressed(self.def->button_named(call[2].text()));
                     }),
           M::method("blocked", [](Self& self, Call call) { return is_blocked(self, call); }),
           M::method("ground", [](Self& self, Call call) { return push_ground(self, call); }),
           M::method("set_velocity",
                     [](Self& self, Call call) { self.body->set_velocity(to_vec2(call[2])); }),
           M::method("face", [](Self& self, Call call) { self.body->face(call[2].real()); })}),
      .own_data = "a slot"};
  return type;
}

std::vector<const Class*> step_classes() {
  return {&class_for<ReadBody>(),
          &class_for<SteeredBody>(),
          &class_for<StepValues>(),
          &class_for<BodySlots>(),
          &class_for<BodySettings>(),
          &ground_class(),
          &class_for<Vec2>(),
          &rect_class(),
          &input_class(),
          &buttons_class()};
}

void push_step_body(Call call, const StepBody& body, const sim::WorldDef& def) {
  push_object(call, ReadBody{&body, &def});
}

void push_driven_body(Call call, DrivenBody& body, const ControllerData& data, const sim::WorldDef& def) {
  push_object(call, SteeredBody{&body, &def, &data});
}

}  // namespace tilewire::lua
