// A minimal HTTP client for a server's admin port.
#pragma once

#include "support/process.hpp"

namespace tilewire::test {

/// Sends a request. `line` is a method and a path, such as "GET /healthz". In the result, `status` is the
/// HTTP status, or 0 if there was no response, and `out` is the body.
Outcome ask(const Serving& server, const std::string& line, const std::string& body = "",
            const Words& headers = {});
/// Reads a metric. `name` is its name and labels as /metrics prints them, without the "tilewire_" prefix.
double metric(const Serving& server, const std::string& name);

}  // namespace tilewire::test
