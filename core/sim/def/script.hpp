// Controllers and vetoes in Lua. Their source is a part of the world, so every client can predict them. The
// functions here are defined in core/lua/step_script.cpp.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "tilewire/controller.hpp"

namespace tilewire::sim {

inline constexpr std::size_t max_scripts = 64;
inline constexpr std::size_t max_script_name_bytes = 256;
inline constexpr std::size_t max_script_bytes = std::size_t{32} << 10;

struct Script {
  /// Its path in the game's folder, for error messages.
  std::string name{};
  std::string source{};
};

/// A script has failed. The message starts with the script's file and line.
class ScriptError : public Error {
 public:
  using Error::Error;
};

/// A script whose top level has been run. All the kinds that name the script share one.
class StepScript;

// Each of these throws a `ScriptError` for a mistake in the script. So do the controller and the veto.

std::shared_ptr<StepScript> load_script(const Script& script);
/// The name of the controller that runs before the script's own, or "".
std::string base_of(StepScript& script);
/// `base` may be null. `def` must outlive the result.
std::unique_ptr<Controller> script_controller(std::shared_ptr<StepScript> script,
                                              std::unique_ptr<Controller> base, ControllerSetup& setup,
                                              const WorldDef& def);
Veto script_veto(std::shared_ptr<StepScript> script, const WorldDef& def);

}  // namespace tilewire::sim
