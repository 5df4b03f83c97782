// Asks a server's admin port, in the plainest HTTP.
#pragma once

#include "support/process.hpp"

namespace tilewire::test {

/// The status is HTTP's, or 0 if nothing answered, and `out` is the body. `line` is as in "GET /healthz".
Outcome ask(const Serving& server, const std::string& line, const std::string& body = "",
            const Words& headers = {});
/// By its name and labels as /metrics has them, less the "tilewire_".
double metric(const Serving& server, const std::string& name);

}  // namespace tilewire::test
