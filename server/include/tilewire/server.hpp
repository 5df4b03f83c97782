// The whole server program, for a game with code of its own.
#pragma once

#include <vector>

#include "tilewire/controller.hpp"
#include "tilewire/mode.hpp"

namespace tilewire {

/// Runs the commands of `tilewire-server`, with your modes, controllers and vetoes beside the built-in ones.
/// Returns the exit status.
int server_main(int argc, const char* const* argv, const std::vector<ModeDef>& modes = {},
                const Extensions& extensions = {});

}  // namespace tilewire
