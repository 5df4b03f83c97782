// Validates messages against Agones' Swagger files. Without TILEWIRE_SHARED_DIR, these functions check
// nothing.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace tilewire::test {

void expect_agones_request(const std::string& method, const std::string& path, const nlohmann::json& body);
void expect_agones_answer(const std::string& method, const std::string& path, const nlohmann::json& body);

}  // namespace tilewire::test
