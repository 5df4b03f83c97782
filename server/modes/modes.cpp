#include "modes.hpp"

#include "flags.hpp"
#include "tanks.hpp"

namespace tilewire::modes {

std::vector<ModeDef> shipped() { return {mode<Mode>("sandbox"), tanks(), mode<Flags>("flags")}; }

}  // namespace tilewire::modes
