#include "modes.hpp"

#include "tanks.hpp"

namespace tilewire::modes {

std::vector<ModeDef> shipped() { return {mode<Mode>("sandbox"), tanks()}; }

}  // namespace tilewire::modes
