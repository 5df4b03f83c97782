#include "sim/def/compiled_world.hpp"

#include <fmt/core.h>

#include "base/internal_key.hpp"
#include "sim/def/tile_shape.hpp"
#include "sim/def/validation.hpp"

namespace tilewire::sim {
namespace {

template <class Registry>
const auto& registered(const Registry& registry, std::string_view what, const std::string& name,
                       const std::string& place) {
  if (const auto found = registry.find(name); found != registry.end()) return found->second;
  std::vector<std::string> names;
  names.reserve(registry.size());
  for (const auto& entry : registry) names.push_back(entry.first);
  throw Error(fmt::format("{}: {} (one of your own must be registered in this program's Extensions)", place,
                          unknown_name(what, name, names)));
}

std::string place_of(const Kind& kind) { return fmt::format("the kind \"{}\"", kind.name); }

/// Builds the controllers and vetoes of a world's kinds.
class StepCodeBuilder {
 public:
  StepCodeBuilder(const WorldDef& def, Extensions extensions)
      : def_(&def), known_(std::move(extensions)), scripts_(def.scripts.size()) {
    known_.controllers.emplace("top-down", top_down);
    known_.controllers.emplace("platformer", platformer);
  }

  std::unique_ptr<Controller> controller_of(Kind& kind) {
    if (!kind.move) return nullptr;
    const Move& move = *kind.move;
    kind.controller = {};
    const std::string place = move.place.empty() ? place_of(kind) : move.place;
    ControllerSetup setup(Settings(move.settings, place), *def_, kind.controller);
    std::unique_ptr<Controller> controller;
    if (!move.script || !move.type.empty())
      controller = registered(known_.controllers, "controller", move.type, place)(setup);
    if (move.script)
      controller = script_controller(script(*move.script), std::move(controller), setup, *def_);
    setup.refuse_unread(InternalKey{});
    return controller;
  }

  Veto veto_of(const Kind& kind) {
    if (kind.veto_script) return script_veto(script(*kind.veto_script), *def_);
    return kind.veto.empty() ? Veto{} : registered(known_.vetoes, "veto", kind.veto, place_of(kind));
  }

 private:
  const std::shared_ptr<StepScript>& script(std::uint32_t index) {
    if (!scripts_[index]) scripts_[index] = load_script(def_->scripts[index]);
    return scripts_[index];
  }

  const WorldDef* def_;
  Extensions known_;
  std::vector<std::shared_ptr<StepScript>> scripts_;
};

bool stands(const Kind& kind, const WorldDef& def) {
  if (!kind.move || kind.move->type == "top-down") return false;
  return kind.move->type == "platformer" || def.gravity.y > 0;
}

/// A line is drawn from values, so the slots that it names become values too.
void share_slots(Kind& kind) {
  const std::vector<std::string>& names = kind.controller.slot_names;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) continue;
    if (kind.line && index_of(std::array{kind.line->to_x, kind.line->to_y, kind.line->when}, names[i]))
      kind.values.try_emplace(names[i], 0.0);
    if (kind.values.contains(names[i])) kind.controller.shared_slots.push_back(static_cast<std::uint8_t>(i));
  }
  if (value_bytes(kind.values) > limits::value_bytes) {
    throw Error(fmt::format("{}: its values and the slots of its line take {} bytes, and the limit is {}",
                            place_of(kind), value_bytes(kind.values), limits::value_bytes));
  }
}

SurfaceUse find_surfaces(const WorldDef& def) {
  SurfaceUse use;
  const auto note = [&](const Surface& surface) {
    use.any_push = use.any_push || surface.push != Vec2{};
    use.any_climb = use.any_climb || surface.climb;
    return surface != Surface{};
  };
  for (std::size_t i = 0; i < def.classes.size(); ++i) {
    const Surface& surface = def.classes[i].material.surface;
    if (note(surface)) use.classes |= class_bit(static_cast<ClassIndex>(i));
    if (surface.climb) use.climbable |= class_bit(static_cast<ClassIndex>(i));
  }
  for (const Kind& kind : def.kinds) {
    for (PartIndex part = 0; part < kind.part_count(); ++part)
      use.on_bodies = note(kind.material_of(part).surface) || use.on_bodies;
  }
  return use;
}

}  // namespace

std::shared_ptr<const CompiledWorld> CompiledWorld::for_watching(WorldDef def) {
  Extensions idle;
  for (Kind& kind : def.kinds) {
    kind.veto.clear();
    kind.veto_script.reset();
    if (!kind.move) continue;
    kind.move->script.reset();
    kind.move->settings.clear();
    idle.controllers[kind.move->type] = [](ControllerSetup& /*setup*/) { return nullptr; };
  }
  return std::make_shared<const CompiledWorld>(std::move(def), idle);
}

CompiledWorld::CompiledWorld(WorldDef def, const Extensions& extensions) : def_(std::move(def)) {
  validate(def_);
  StepCodeBuilder builder(def_, extensions);
  for (Kind& kind : def_.kinds) {
    kind.stands = stands(kind, def_);
    kind.side_on = kind.stands && !kind.shape_turns();
    controllers_.push_back(builder.controller_of(kind));
    share_slots(kind);
    vetoes_.push_back(builder.veto_of(kind));
    Shape whole = kind.shape;
    for (const Part& part : kind.parts) whole.insert(whole.end(), part.shape.begin(), part.shape.end());
    thicknesses_.push_back(sim::thickness(whole));
    turning_radii_.push_back(sim::turning_radius(whole));
  }
  for (std::size_t i = 0; i < def_.classes.size(); ++i) {
    if (def_.classes[i].conceals) concealing_ |= class_bit(static_cast<ClassIndex>(i));
    if (def_.classes[i].material.one_way) one_way_ |= class_bit(static_cast<ClassIndex>(i));
    if (def_.classes[i].filter.removed_by != Mask{}) breakable_ |= class_bit(static_cast<ClassIndex>(i));
  }
  surfaces_ = find_surfaces(def_);
  tile_reach_ = reach_of_tiles(def_.map);
}

}  // namespace tilewire::sim
