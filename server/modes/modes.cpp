#include "modes.hpp"

namespace tilewire::modes {

std::vector<ModeDef> shipped() { return {mode<Mode>("sandbox")}; }

}  // namespace tilewire::modes
