#include "host/telemetry/json_text.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace tilewire::host {

Json::Json(std::string_view text)
    : text_(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {}

// Adding zero turns -0 into 0.
Json::Json(float number) : text_(std::isfinite(number) ? fmt::format("{}", number + 0.0F) : "null") {}
Json::Json(double number) : text_(std::isfinite(number) ? fmt::format("{}", number + 0.0) : "null") {}

Json Json::list(const std::vector<Json>& items) {
  Json result;
  result.text_ = "[";
  for (const Json& item : items) result.text_ += (&item == items.data() ? "" : ",") + item.text_;
  result.text_ += ']';
  return result;
}

Json Json::object(const Members& members) {
  Json result;
  result.text_ = "{";
  for (const auto& [key, value] : members)
    result.text_ += fmt::format("{}{}:{}", result.text_.size() > 1 ? "," : "", Json(key).text_, value.text_);
  result.text_ += '}';
  return result;
}

Json Json::of(const Values& values) {
  Members members;
  for (const auto& [name, value] : values)
    members.emplace_back(name, std::visit([](const auto& content) { return Json(content); }, value));
  return object(members);
}

}  // namespace tilewire::host
