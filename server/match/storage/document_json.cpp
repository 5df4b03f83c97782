#include "match/storage/document_json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "net/codec/utf8.hpp"
#include "tilewire/match.hpp"

namespace tilewire::match {
namespace {

/// Up to this, a double holds every whole number.
constexpr double max_exact_integer = 0x1p53;

nlohmann::json field_json(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    if (!net::is_utf8(*text)) throw Error("save: the text must be UTF-8");
    return *text;
  }
  const double amount = std::get<double>(value);
  if (!std::isfinite(amount)) throw Error("save: the number must be finite");
  if (std::abs(amount) > max_exact_integer || std::trunc(amount) != amount) return amount;
  return static_cast<std::int64_t>(amount);
}

bool fits_levels(const nlohmann::json& value, int levels) {
  if (!value.is_structured()) return true;
  return levels > 0 && std::all_of(value.begin(), value.end(),
                                   [&](const nlohmann::json& item) { return fits_levels(item, levels - 1); });
}

}  // namespace

bool is_document(std::string_view json) {
  if (json.size() > Player::max_saved_bytes) return false;
  // The parser does not recurse. With a callback, it would take quadratic time for a list of objects.
  const nlohmann::json document = nlohmann::json::parse(json, nullptr, false);
  return document.is_object() && fits_levels(document, Player::max_saved_depth);
}

Values fields_of(std::string_view json) {
  const nlohmann::json document = nlohmann::json::parse(json);
  Values fields;
  for (const auto& [name, value] : document.items()) {
    if (value.is_string()) fields[name] = value.get<std::string>();
    if (value.is_number()) fields[name] = value.get<double>();
    if (value.is_boolean()) fields[name] = value.get<bool>() ? 1.0 : 0.0;
  }
  return fields;
}

std::string with_field(std::string_view json, std::string_view name, const std::optional<Value>& value) {
  if (!net::is_utf8(name)) throw Error("save: the name must be UTF-8");
  nlohmann::json document = nlohmann::json::parse(json);
  document.erase(std::string(name));
  if (value) document[std::string(name)] = field_json(*value);
  std::string text = document.dump();
  if (text.size() > Player::max_saved_bytes)
    throw Error(fmt::format("save: a player's document may have {} bytes as JSON", Player::max_saved_bytes));
  return text;
}

}  // namespace tilewire::match
