#include "host/telemetry/json.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "text.hpp"

namespace tilewire::host {

Json float_json(float number) {
  // This is the double that is nearest to the float's shortest decimal form, so it prints the same digits.
  const std::string digits = fmt::format("{}", number);
  double widened = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), widened);
  return widened;
}

Json vector_json(Vec2 vector) { return Json::array({float_json(vector.x), float_json(vector.y)}); }

Json values_json(const Values& values) {
  Json object = Json::object();
  for (const auto& [name, value] : values)
    object[name] = std::visit([](const auto& content) { return Json(content); }, value);
  return object;
}

std::string json_text(const Json& value) {
  if (value.is_number_float() && std::isfinite(value.get<double>())) {
    // Adding zero turns -0 into 0.
    return fmt::format("{}", value.get<double>() + 0.0);
  }
  if (!value.is_structured())
    return text::printable_json(value.dump(-1, ' ', false, Json::error_handler_t::replace));
  std::string text = value.is_object() ? "{" : "[";
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (item != value.begin()) text += ',';
    if (value.is_object()) text += json_text(item.key()) + ':';
    text += json_text(*item);
  }
  return text + (value.is_object() ? '}' : ']');
}

}  // namespace tilewire::host
