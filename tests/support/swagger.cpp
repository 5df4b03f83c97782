#include "support/swagger.hpp"

#include <nlohmann/json.hpp>

#include "content/io/files.hpp"
#include "support/games.hpp"

namespace tilewire::test {
namespace {

using nlohmann::json;

const json& swagger() {
  static const json both = [] {
    json merged = json::parse(content::read_file(shared_file("agones/swagger/sdk.swagger.json")));
    merged.merge_patch(json::parse(content::read_file(shared_file("agones/swagger/beta.swagger.json"))));
    return merged;
  }();
  return both;
}

const json* operation(const std::string& method, const std::string& path) {
  for (const auto& [pattern, methods] : swagger().at("paths").items()) {
    const bool fits =
        pattern.ends_with('}') ? path.starts_with(pattern.substr(0, pattern.find('{'))) : path == pattern;
    const auto found = methods.find(content::lower_case(method));
    if (fits && found != methods.end()) return &*found;
  }
  ADD_FAILURE() << "Agones has no " << method << ' ' << path;
  return nullptr;
}

void expect_fit(const json& value, const json& schema) {
  if (schema.contains("$ref"))
    return expect_fit(value, swagger().at(json::json_pointer(schema.value("$ref", "").substr(1))));
  const std::string type = schema.at("type");
  ASSERT_EQ(value.is_number_integer() ? "integer" : value.type_name(), type) << value.dump();
  if (schema.value("format", "") == "int64") {
    EXPECT_EQ(value, std::to_string(std::stoll(value.get<std::string>())));
  }
  if (!value.is_structured()) return;
  const json properties = schema.value("properties", json::object());
  for (const auto& [key, item] : value.items()) {
    const json inner =
        properties.value(key, schema.value(value.is_array() ? "items" : "additionalProperties", json()));
    ASSERT_FALSE(inner.is_null()) << "Agones has no field " << key;
    expect_fit(item, inner);
  }
}

}  // namespace

void expect_agones_request(const std::string& method, const std::string& path, const json& body) {
  const json* found = shared_file("").empty() ? nullptr : operation(method, path);
  if (found == nullptr) return;
  for (const json& parameter : found->value("parameters", json::array())) {
    if (parameter.at("in") == "body") expect_fit(body, parameter.at("schema"));
  }
}

void expect_agones_answer(const std::string& method, const std::string& path, const json& body) {
  const json* found = shared_file("").empty() ? nullptr : operation(method, path);
  if (found != nullptr) expect_fit(body, found->at("responses").at("200").at("schema"));
}

}  // namespace tilewire::test
