// The bodies that controllers and vetoes get in Lua.
#pragma once

#include "lua/classes.hpp"
#include "tilewire/controller.hpp"

namespace tilewire::lua {

/// What the script of a controller has declared, as one kind has set it up.
struct ControllerData {
  /// The script's settings with their defaults. All its kinds share them, since a world may have very many.
  const std::vector<Settings::Entry>* defaults = nullptr;
  /// The settings to which this kind has given another value.
  std::vector<Settings::Entry> settings{};
  std::vector<std::string> slot_names{};
  std::vector<Slot> slots{};
};

/// All the classes that a controller or a veto can meet.
std::vector<const Class*> step_classes();

// The pushed object refers to the arguments, so it must not outlive the call of the script.
void push_step_body(Call call, const StepBody& body, const sim::WorldDef& def);
void push_driven_body(Call call, DrivenBody& body, const ControllerData& data, const sim::WorldDef& def);

}  // namespace tilewire::lua
