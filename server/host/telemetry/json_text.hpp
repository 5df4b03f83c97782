// Builds one line of JSON, with its keys in the order given.
#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

#include "tilewire/types.hpp"

namespace tilewire::host {

/// Any JSON value, as text.
class Json {
 public:
  using Members = std::vector<std::pair<std::string, Json>>;

  Json() = default;
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(bool flag) : text_(flag ? "true" : "false") {}
  Json(float number);
  Json(double number);
  template <std::integral Integer>
  Json(Integer number) : text_(std::to_string(number)) {}
  Json(Vec2 v) : Json(list({v.x, v.y})) {}

  static Json list(const std::vector<Json>& items);
  static Json object(const Members& members);
  static Json of(const Values& values);

  const std::string& text() const { return text_; }

 private:
  std::string text_ = "null";
};

}  // namespace tilewire::host
