#include "content/game_file/joint_keys.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tilewire::content {
namespace {

/// `sim::validate` has the real ranges.
constexpr Settings::Range any_number{-1e30, 1e30};

/// `motor = 90` is short for `motor = { speed = 90 }`.
Motor read_motor(const ConfigNode& node) {
  if (!node.is<ConfigNode::Table>()) return {node.real(any_number)};
  node.allow_keys({"speed", "force"});
  const ConfigNode* force = node.find("force");
  return {node.at("speed").real(any_number),
          force != nullptr ? std::optional(force->real(any_number)) : std::nullopt};
}

std::size_t object_named(const ConfigNode& name, const tiled::Map& map) {
  std::vector<std::string> names(map.objects.size());
  std::ranges::transform(map.objects, names.begin(), &tiled::Object::name);
  if (std::ranges::count(names, name.text()) > 1)
    name.refuse(fmt::format("names the object \"{}\", and the map has several of that name", name.text()));
  return name.name_in("object", names);
}

/// Reads a tag, the name of a Tiled object, or `{ object = ID }`, which an object reference in Tiled becomes.
void read_other_body(const ConfigNode& to, const tiled::Map& map, sim::JointPlan& plan) {
  plan.place = to.place;
  if (to.is<std::string>()) {
    plan.object = object_named(to, map);
  } else if (to.is<ConfigNode::Table>()) {
    to.allow_keys({"object"});
    const std::int64_t id = to.at("object").integer();
    if (id == 0) return;
    const auto found = std::ranges::find(map.objects, id, &tiled::Object::id);
    if (found == map.objects.end())
      to.refuse(fmt::format("refers to the object {}, which the map does not have", id));
    plan.object = static_cast<std::size_t>(found - map.objects.begin());
  } else {
    plan.tag = to.integer();
  }
}

sim::JointPlan read_joint(const ConfigNode& table, const KindContext& context) {
  table.allow_keys({"type", "at", "to", "anchor", "limits", "motor", "axis", "length", "frequency", "damping",
                    "breaks_at"});
  const auto pair_at = [&](std::string_view key) {
    const ConfigNode* node = table.find(key);
    return node != nullptr ? std::optional(node->pair(any_number)) : std::nullopt;
  };
  const auto number_at = [&](std::string_view key) {
    const ConfigNode* node = table.find(key);
    return node != nullptr ? std::optional(node->real(any_number)) : std::nullopt;
  };
  const std::vector<std::string> types(sim::joint_type_names.begin(), sim::joint_type_names.end());
  sim::JointPlan plan{
      .def = {.type = static_cast<JointType>(table.at("type").name_in("type of joint", types)),
              .at = pair_at("at").value_or(Vec2{}),
              .anchor = pair_at("anchor"),
              .axis = pair_at("axis"),
              .length = number_at("length"),
              .frequency = number_at("frequency"),
              .damping = number_at("damping"),
              .breaks_at = number_at("breaks_at")},
      .place = table.place};
  if (const std::optional<Vec2> limits = pair_at("limits")) plan.def.limits = {limits->x, limits->y};
  if (const ConfigNode* motor = table.find("motor")) plan.def.motor = read_motor(*motor);
  if (const ConfigNode* to = table.find("to")) read_other_body(*to, *context.map, plan);
  table.located([&] { sim::validate(plan.def, !plan.tag && !plan.object, context.def->tick_rate); });
  return plan;
}

}  // namespace

std::vector<sim::JointPlan> read_joints(const ConfigNode& list, const KindContext& context) {
  if (list.one_or_many().size() > sim::max_joints)
    list.refuse(fmt::format("lists {}, and the limit is {}", list.items.size(), sim::max_joints));
  std::vector<sim::JointPlan> plans;
  for (const ConfigNode& table : list.one_or_many()) plans.push_back(read_joint(table, context));
  return plans;
}

void check_joints(const sim::WorldDef& def, const Game& game) {
  for (const sim::Kind& kind : def.kinds) {
    for (const sim::Weapon& weapon : kind.weapons) {
      if (!weapon.spawns || def.kinds[*weapon.spawns].joints.empty()) continue;
      const sim::Kind& shot = def.kinds[*weapon.spawns];
      throw Error(fmt::format(R"({}: "{}" cannot have joints, because a weapon fires it)",
                              shot.joints.front().place, shot.name));
    }
  }
  const PlacementIndex index(game);
  for (const Placement& placement : game.placements) {
    for (const sim::JointPlan& plan : def.kinds[placement.kind].joints) {
      const Placement* other = index.other_end(plan);
      if (other == &placement) throw Error(plan.place + R"(: "to" names the body itself)");
      if (other == nullptr && plan.tag) {
        throw Error(fmt::format(R"({}: "to" names the tag {}, and the game starts with no body that has it)",
                                plan.place, *plan.tag));
      }
      if (other == nullptr && plan.object)
        throw Error(plan.place + R"(: "to" names an object that makes no body)");
    }
  }
}

}  // namespace tilewire::content
