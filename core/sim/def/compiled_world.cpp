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

std::unique_ptr<Controller> build_controller(const Kind& kind, const WorldDef& def, const Extensions& known) {
  if (!kind.move) return nullptr;
  const std::string place = kind.move->place.empty() ? place_of(kind) : kind.move->place;
  ControllerSetup setup(Settings(kind.move->settings, place), def);
  auto controller = registered(known.controllers, "controller", kind.move->type, place)(setup);
  setup.refuse_unread(InternalKey{});
  return controller;
}

}  // namespace

std::shared_ptr<const CompiledWorld> CompiledWorld::for_watching(WorldDef def) {
  Extensions idle;
  for (Kind& kind : def.kinds) {
    kind.veto.clear();
    if (!kind.move) continue;
    kind.move->settings.clear();
    idle.controllers[kind.move->type] = [](ControllerSetup& /*setup*/) { return nullptr; };
  }
  return std::make_shared<const CompiledWorld>(std::move(def), idle);
}

CompiledWorld::CompiledWorld(WorldDef def, const Extensions& extensions) : def_(std::move(def)) {
  validate(def_);
  Extensions known = extensions;
  known.controllers.emplace("top-down", top_down);
  known.controllers.emplace("platformer", platformer);
  for (const Kind& kind : def_.kinds) {
    controllers_.push_back(build_controller(kind, def_, known));
    vetoes_.push_back(kind.veto.empty() ? Veto{}
                                        : registered(known.vetoes, "veto", kind.veto, place_of(kind)));
    thicknesses_.push_back(sim::thickness(kind.shape));
    turning_radii_.push_back(sim::turning_radius(kind.shape));
  }
  for (std::size_t i = 0; i < def_.classes.size(); ++i) {
    if (def_.classes[i].conceals) concealing_ |= class_bit(static_cast<ClassIndex>(i));
    if (def_.classes[i].surface.one_way) one_way_ |= class_bit(static_cast<ClassIndex>(i));
  }
  tile_reach_ = reach_of_tiles(def_.map);
}

}  // namespace tilewire::sim
