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
/// The same for any other look at the tiles and bodies nearby, and for each tile of a ray's length.
constexpr int query_cost = 200;
constexpr int ray_cost_per_tile = 20;
/// About the most slots that a misspelt name is compared with.
constexpr std::size_t max_slots_compared = 256;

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

/// A body's slots, for a veto.
struct ReadSlots : ReadBody {
  /// A veto meets bodies of any kind, so a name is a mistake only if no kind has such a slot.
  float named(Call call, std::string_view name) const {
    const auto has_it = [&](const sim::Kind& kind) {
      return sim::index_of(kind.controller.slot_names, name).has_value();
    };
    if (has_it(*body->read(InternalKey{}).kind)) return body->slot(name);
    call.charge(std::ssize(def->kinds));
    if (std::ranges::any_of(def->kinds, has_it)) return 0;
    std::vector<std::string> names;
    for (const sim::Kind& kind : def->kinds) {
      if (names.size() >= max_slots_compared) break;
      names.insert(names.end(), kind.controller.slot_names.begin(), kind.controller.slot_names.end());
    }
    throw Error(sim::unknown_name("slot", name, names));
  }
};

struct BodySettings {
  const ControllerData* data;
};

const Class& ground_class() {
  static const Class type{"Ground"};
  return type;
}

const Class& surface_class() {
  static const Class type{"Surface"};
  return type;
}

const Class& step_party_class() {
  static const Class type{"StepParty",
                          {optional_field("team"), optional_field("tag"), optional_field("part")}};
  return type;
}

const Class& step_hit_class() {
  static const Class type{"StepRayHit"};
  return type;
}

const Class& touching_class() {
  static const Class type{"Touching"};
  return type;
}

std::optional<std::string_view> team_name(Team team, const sim::WorldDef& def) {
  if (team == Team::none || number(team) > def.teams.size()) return std::nullopt;
  return def.teams[number(team) - 1U];
}

/// Sets the field "party". It has no id, because a predicted shot has another one than on the server.
void set_party(Call call, const Party& party, const sim::WorldDef& def) {
  push(call, "party");
  push_record(call, step_party_class(), 5);
  set_field(call, "kind", party.kind());
  set_field(call, "is_body", party.is_body());
  set_field(call, "team", team_name(party.team(), def));
  set_field(call, "tag", party.tag());
  if (!party.part().empty()) set_field(call, "part", party.part());
  lua_rawset(call.lua, -3);
}

Pushed push_surface(SteeredBody& self, Call call) {
  call.charge(query_cost);
  const Surface surface = self.body->surface();
  push_record(call, surface_class(), 4);
  set_field(call, "speed", surface.speed);
  set_field(call, "grip", surface.grip);
  set_field(call, "push", surface.push);
  set_field(call, "climb", surface.climb);
  return {};
}

Pushed push_ray_hit(SteeredBody& self, Call call) {
  const Vec2 from = to_vec2(call[2]);
  const Vec2 to = to_vec2(call[3]);
  const std::optional<RayHit> hit = self.body->cast_ray(from, to);
  call.charge(query_cost + ray_cost_per_tile * static_cast<int>(hit ? hit->distance : length(to - from)));
  if (!hit) {
    push(call, std::nullopt);
    return {};
  }
  push_record(call, step_hit_class(), 4);
  set_party(call, hit->party, *self.def);
  set_field(call, "point", hit->point);
  set_field(call, "normal", hit->normal);
  set_field(call, "distance", hit->distance);
  return {};
}

Pushed push_touching(SteeredBody& self, Call call) {
  const std::vector<Touching> all = self.body->touching();
  call.charge(query_cost * (1 + std::ssize(all)));
  lua_createtable(call.lua, static_cast<int>(all.size()), 0);
  for (lua_Integer place = 0; const Touching& each : all) {
    push_record(call, touching_class(), 3);
    set_party(call, each.party, *self.def);
    set_field(call, "normal", each.normal);
    set_field(call, "solid", each.solid);
    lua_rawseti(call.lua, -2, ++place);
  }
  return {};
}

Pushed push_setting(Call call, const ControllerData& data, std::string_view name) {
  const std::vector<Settings::Entry>& defaults = *data.defaults;
  auto found = std::ranges::find(defaults, name, &Settings::Entry::key);
  if (found == defaults.end()) {
    std::vector<std::string> names(defaults.size());
    std::ranges::transform(defaults, names.begin(), &Settings::Entry::key);
    throw Error(sim::unknown_name("setting", name, names));
  }
  if (const auto own = std::ranges::find(data.settings, name, &Settings::Entry::key);
      own != data.settings.end())
    found = own;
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
const Class& class_for<ReadSlots>() {
  using M = Members<ReadSlots>;
  static const Class type{
      "Slots",
      {M::metamethod("__index",
                     [](ReadSlots& self, Call call) { return Amount{self.named(call, call[2].text())}; }),
       M::metamethod("__newindex", [](ReadSlots& /*self*/) {
         throw Error("only a body's controller can set its slots");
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
       M::field("team", [](Self& self) { return team_name(self.body->team(), *self.def); }),
       M::field("position", [](Self& self) { return self.body->position(); }),
       M::field(
           "velocity", [](Self& self) { return self.body->velocity(); }, "set_velocity"),
       M::field(
           "angle", [](Self& self) { return self.body->angle(); }, "face"),
       M::field(
           "facing", [](Self& self) { return direction(self.body->angle()); }, "face"),
       M::field(
           "spin", [](Self& self) { return self.body->spin(); }, "set_spin"),
       M::field("bounds", [](Self& self) { return self.body->bounds(); }),
       M::field("input", [](Self& self,
                            Call call) { return push_input(call, self.body->input(), self.def->buttons); }),
       M::method("held", [](Self& self,
                            Call call) { return self.body->held(self.def->button_named(call[2].text())); }),
       M::method(
           "pressed",
           [](Self& self, Call call) { return self.body->pressed(self.def->button_named(call[2].text())); }),
       M::field(
           "values",
           [](Self& self) { return AsObject<StepValues>{{&self.body->read(InternalKey{}).properties}}; }),
       M::method("number", [](Self& self, Call call) { return Amount{self.body->number(call[2].text())}; })});
  return members;
}

}  // namespace

template <>
const Class& class_for<ReadBody>() {
  static const Class type{"StepBody",
                          reading_members<ReadBody>({Members<ReadBody>::field(
                              "slots", [](ReadBody& self) { return AsObject<ReadSlots>{{self}}; })})};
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
           M::field("tick", [](Self& self) { return number(self.body->tick()); }),
           M::field("climbing", [](Self& self) { return self.body->climbing(); }),
           M::field("dt", [](Self& self) { return self.body->dt(); }),
           M::field("gravity", [](Self& self) { return self.body->gravity(); }),
           M::field("cell_size", [](Self& self) { return self.body->cell_size(); }),
           M::method("surface", [](Self& self, Call call) { return push_surface(self, call); }),
           M::method("classes_at",
                     [](Self& self, Call call) {
                       call.charge(query_cost);
                       return self.body->classes_at(to_vec2(call[2]));
                     }),
           M::method("classes_under",
                     [](Self& self, Call call) {
                       call.charge(query_cost);
                       return self.body->classes_under();
                     }),
           M::method("cast_ray", [](Self& self, Call call) { return push_ray_hit(self, call); }),
           M::method("touching", [](Self& self, Call call) { return push_touching(self, call); }),
           M::method("apply_impulse",
                     [](Self& self, Call call) { self.body->apply_impulse(to_vec2(call[2])); }),
           M::method("set_spin", [](Self& self, Call call) { self.body->set_spin(call[2].real()); }),
           M::method("drop_through", [](Self& self) { self.body->drop_through(); }),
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
          &class_for<ReadSlots>(),
          &ground_class(),
          &surface_class(),
          &step_party_class(),
          &step_hit_class(),
          &touching_class(),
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
