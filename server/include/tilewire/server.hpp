// The entry point of a server program that has custom modes, controllers or vetoes.
#pragma once

#include <vector>

#include "tilewire/controller.hpp"
#include "tilewire/mode.hpp"

#ifdef TILEWIRE_PACKAGE_PREFIX
/// Where `find_package(tilewire)` has found Tilewire. The server looks there for the files that browsers
/// load.
extern "C" [[gnu::weak]] const char* const tilewire_package_prefix = TILEWIRE_PACKAGE_PREFIX;
#endif

namespace tilewire {

/// Runs the commands of `tilewire-server`, with your modes, controllers and vetoes in addition to the
/// built-in ones. Returns the exit status.
int server_main(int argc, const char* const* argv, const std::vector<ModeDef>& modes = {},
                const Extensions& extensions = {});

}  // namespace tilewire
