#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "content/config/config_node.hpp"

namespace tilewire::content {
namespace {

ConfigNode convert(const nlohmann::ordered_json& json, const std::string& key, const std::string& place) {
  ConfigNode node{.key = key, .place = place};
  if (json.is_structured()) {
    if (json.is_array()) node.value = ConfigNode::List{};
    for (const auto& item : json.items()) {
      if (json.is_object() && item.value().is_null()) continue;
      node.items.push_back(convert(item.value(), json.is_array() ? key : item.key(), place));
    }
  } else if (json.is_boolean()) {
    node.value = json.get<bool>();
  } else if (json.is_number_integer()) {
    node.value = json.get<std::int64_t>();
  } else if (json.is_number()) {
    node.value = json.get<double>();
  } else if (json.is_string()) {
    node.value = json.get<std::string>();
  } else {
    node.refuse("must not hold null");
  }
  return node;
}

}  // namespace

ConfigNode parse_json_line(std::string_view text, const std::string& place) {
  // The depth is checked during parsing, because even copying a deeply nested value recurses.
  const auto check_depth = [&](int depth, auto /*event*/, auto& /*value*/) {
    if (depth > ConfigNode::max_depth)
      throw Error(fmt::format("{}: values nest more than {} deep", place, ConfigNode::max_depth));
    return true;
  };
  const auto json = nlohmann::ordered_json::parse(text, check_depth, false);
  if (!json.is_object()) throw Error(place + ": this is not one JSON object");
  return convert(json, "", place);
}

}  // namespace tilewire::content
