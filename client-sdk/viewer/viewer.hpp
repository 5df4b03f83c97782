// The viewer's frame loop.
#pragma once

#include <optional>
#include <string>

#include "tilewire/client.hpp"

namespace tilewire::viewer {

struct Options {
  ClientOptions join{};
  std::optional<std::string> replay{};
  std::optional<std::string> screenshot{};
  Seconds after{};
  std::pair<int, int> size{1280, 720};
  bool overlay = false;
};

/// Runs until the window is closed or the screenshot is taken. If the session ended first, it returns why.
std::optional<Ending> show(const Options& options);

}  // namespace tilewire::viewer
