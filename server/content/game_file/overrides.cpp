#include "content/game_file/overrides.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "content/game_file/weapon_keys.hpp"
#include "content/io/lua_files.hpp"
#include "content/review/mechanics_review.hpp"

namespace tilewire::content {
namespace {

using tiled::Property;

/// If an object has more overrides than this, they are not tried one by one, and its error stands.
constexpr std::size_t max_overrides_tried = 64;
constexpr std::array<std::string_view, 8> keys_of_format_2{"z",      "sounds", "surface", "shoves",
                                                           "joints", "parts",  "line",    "sprite_size"};

/// Each property has a place of its own, so the start of an error shows which property it is about.
std::string place_of_property(const tiled::Object& object, const std::string& name) {
  return fmt::format("{}: the property \"{}\"", object.place, name);
}

ConfigNode number_node(double number, ConfigNode node) {
  node.value = number;
  if (number == std::floor(number) && std::abs(number) < 1e15) node.value = static_cast<std::int64_t>(number);
  return node;
}

/// Text may hold any value in TOML syntax, or comma-separated names.
ConfigNode text_node(const std::string& text, ConfigNode node) {
  node.value = text;
  if (node.key == "team" || node.key == "veto") return node;
  if (std::optional<ConfigNode> parsed = parse_toml_value(text, node.key, node.place)) return *parsed;
  if (text.find(',') == std::string::npos) return node;
  node.value = ConfigNode::List{};
  std::istringstream words(text);
  for (std::string word; std::getline(words >> std::ws, word, ',');)
    node.items.push_back(text_node(word, {.key = node.key, .place = node.place}));
  return node;
}

ConfigNode property_node(const Property& property, const std::string& key, const std::string& place) {
  ConfigNode node{.key = key, .place = place};
  if (const auto* text = property.as<std::string>()) return text_node(*text, std::move(node));
  if (const auto* number = property.as<double>()) return number_node(*number, std::move(node));
  if (const auto* reference = property.as<Property::Reference>()) {
    // For a joint, a plain number is a tag.
    if (key != "to") return number_node(reference->id, std::move(node));
    node.items = {number_node(reference->id, {.key = "object", .place = place})};
  }
  if (const auto* flag = property.as<bool>()) node.value = *flag;
  if (property.as<Property::List>() != nullptr) node.value = ConfigNode::List{};
  for (const Property& item : property.items) {
    if (!item.is_blank())
      node.items.push_back(property_node(item, node.is<ConfigNode::List>() ? key : item.name, place));
  }
  return node;
}

/// Converts a property that sets one of a body's values. `stays_text` says that the kind gives it as text.
ConfigNode value_node(const Property& property, const std::string& key, const std::string& place,
                      bool stays_text) {
  ConfigNode node = property_node(property, key, place);
  if (const auto* text = property.as<std::string>()) {
    const std::optional<ConfigNode> parsed = parse_toml_value(*text, key, place);
    const bool is_scalar = parsed && !parsed->is<ConfigNode::List>() && !parsed->is<ConfigNode::Table>();
    // TOML ignores all that follows a #, so text is in quotes only if it also ends with the quote.
    const bool in_quotes = parsed && parsed->is<std::string>() && text->front() == text->back();
    if (in_quotes || (is_scalar && !stays_text && !parsed->is<std::string>())) return *parsed;
    return {.value = *text, .key = key, .place = place};
  }
  if (!stays_text) return node;
  if (node.is<bool>()) node.value = std::string(node.flag() ? "1" : "0");
  if (node.is<std::int64_t>()) node.value = std::to_string(node.integer());
  if (node.is<double>()) node.value = fmt::format("{}", std::get<double>(node.value));
  return node;
}

bool is_unset_reference(const std::string& key, const Property& property) {
  if (const auto* reference = property.as<Property::Reference>()) return reference->id == 0;
  // JSON does not state the types of the members of a class, so there a reference is a plain number.
  return key == "path.polyline" && property.as<double>() != nullptr && *property.as<double>() == 0;
}

bool has_built_in_controller(const ConfigNode& move, const ConfigNode& kind) {
  const ConfigNode* type = move.find("type");
  if (type == nullptr && kind.find("move") != nullptr) type = kind.at("move").find("type");
  return type != nullptr && type->is<std::string>() &&
         (type->text() == "top-down" || type->text() == "platformer");
}

/// Whether an entry uses a key of format 1 in a way that only format 2 has.
bool has_newer_form(const ConfigNode& entry, const ConfigNode& kind) {
  if (entry.key == "veto") return entry.is<std::string>() && names_a_script(entry.text());
  if (entry.key == "weapons") {
    return std::ranges::any_of(entry.items, [](const ConfigNode& weapon) {
      return std::ranges::find_first_of(weapon.items, newer_weapon_keys, {}, &ConfigNode::key) !=
             weapon.items.end();
    });
  }
  if (entry.key != "move" || !entry.is<ConfigNode::Table>()) return false;
  return has_script(entry) || (std::ranges::any_of(entry.items, is_newer_move_key, &ConfigNode::key) &&
                               has_built_in_controller(entry, kind));
}

/// Properties such as `sprite.idle` and `sprite.run` add up to one table, which replaces the kind's sprite.
ConfigNode with_entry(ConfigNode table, ConfigNode entry) {
  const ConfigNode* sprite = entry.key == "sprite" ? table.find("sprite") : nullptr;
  if (sprite != nullptr && sprite->is<ConfigNode::Table>() && entry.is<ConfigNode::Table>())
    entry = overridden(*sprite, entry);
  return overridden(std::move(table), {.items = {std::move(entry)}});
}

/// The overrides of one object, of which some are left out.
class OverrideSearch {
 public:
  OverrideSearch(const tiled::Object& object, const std::vector<Override>& overrides,
                 const OverrideReader::Read& read)
      : object_(&object), overrides_(&overrides), read_(&read), reasons_(overrides.size()) {}

  /// For each override, the error for which it is left out, or "" if it was read.
  std::vector<std::string> run() {
    std::string lasting;
    for (std::string error = attempt(); !error.empty(); error = attempt()) {
      if (overrides_->size() > max_overrides_tried) throw Error(error);
      std::optional<std::size_t> cause = named_by(error);
      if (!cause && lasting.empty()) lasting = error;
      if (!cause) cause = likely_cause(error);
      if (!cause) throw Error(lasting);
      reasons_[*cause] = error;
    }
    // An override may have been left out for the fault of another, so each gets a second try.
    for (std::string& reason : reasons_) {
      if (reason.empty()) continue;
      reason.clear();
      reason = attempt();
    }
    return reasons_;
  }

 private:
  /// Reads the overrides that are not left out. Returns the error, or "".
  std::string attempt() const {
    try {
      ConfigNode table{.place = object_->place};
      for (std::size_t i = 0; i < reasons_.size(); ++i) {
        if (reasons_[i].empty()) table = with_entry(std::move(table), (*overrides_)[i].entry);
      }
      (*read_)(table);
      return "";
    } catch (const Error& failure) {
      return failure.what();
    }
  }

  std::optional<std::size_t> named_by(const std::string& error) const {
    for (std::size_t i = 0; i < reasons_.size(); ++i) {
      if (reasons_[i].empty() && error.starts_with((*overrides_)[i].entry.place)) return i;
    }
    return std::nullopt;
  }

  /// For an error that names no property, as when `sensor` conflicts with the kind's `friction`. Returns the
  /// first override without which the error changes, or else the last one that is left.
  std::optional<std::size_t> likely_cause(const std::string& error) {
    std::optional<std::size_t> last;
    for (std::size_t i = 0; i < reasons_.size(); ++i) {
      if (!reasons_[i].empty()) continue;
      last = i;
      reasons_[i] = error;
      const bool changes = attempt() != error;
      reasons_[i].clear();
      if (changes) break;
    }
    return last;
  }

  const tiled::Object* object_;
  const std::vector<Override>* overrides_;
  const OverrideReader::Read* read_;
  std::vector<std::string> reasons_;
};

}  // namespace

std::vector<Override> body_overrides(const tiled::Object& object, const ConfigNode& kind, int format) {
  const ConfigNode* values = kind.find("values");
  const auto declared = [&](std::string_view name) {
    return values != nullptr ? values->find(name) : nullptr;
  };
  std::vector<Override> overrides;
  for (const auto& [name, property] : object.properties) {
    const std::string key = declared(name) != nullptr ? "values." + name : name;
    const std::string outer = key.substr(0, key.find('.'));
    if (property.is_blank() || (!is_kind_key(outer) && outer != "tag" && outer != "velocity")) continue;
    if (format < 2 && std::ranges::count(keys_of_format_2, outer) > 0) continue;
    const std::string inner = key.substr(key.find('.') + 1);
    const std::string place = place_of_property(object, name);
    const bool is_value = key.starts_with("values.");
    if (!is_value && is_unset_reference(key, property)) continue;
    const bool stays_text = is_value && declared(inner) != nullptr && declared(inner)->is<std::string>();
    ConfigNode entry =
        is_value ? value_node(property, inner, place, stays_text) : property_node(property, inner, place);
    if (outer != key) entry = {.items = {std::move(entry)}, .key = outer, .place = place};
    if (format < 2 && has_newer_form(entry, kind)) continue;
    overrides.push_back({name, std::move(entry)});
  }
  return overrides;
}

std::vector<Override> spawn_overrides(const tiled::Object& object) {
  std::vector<Override> overrides;
  for (const std::string name : {"team", "angle"}) {
    const auto found = object.properties.find(name);
    if (found == object.properties.end() || found->second.is_blank() ||
        is_unset_reference(name, found->second))
      continue;
    overrides.push_back({name, property_node(found->second, name, place_of_property(object, name))});
  }
  return overrides;
}

void OverrideReader::read(const tiled::Object& object, const std::vector<Override>& overrides,
                          const Read& read) {
  const std::vector<std::string> reasons = OverrideSearch(object, overrides, read).run();
  for (std::size_t i = 0; i < reasons.size(); ++i) {
    if (reasons[i].empty()) continue;
    const std::string& place = overrides[i].entry.place;
    const std::string reason = reasons[i].substr(reasons[i].starts_with(place + ": ") ? place.size() + 2 : 0);
    ++unread_.try_emplace(overrides[i].property, Unread{place, reason}).first->second.objects;
  }
}

std::vector<std::string> OverrideReader::warnings() const {
  std::vector<std::string> lines;
  for (const auto& [name, unread] : unread_) {
    lines.push_back(fmt::format(
        "{} cannot be read as the key of that name, so it is left to the mode{}: {}", unread.first_place,
        unread.objects == 1 ? "" : fmt::format(" (in {} objects)", unread.objects), unread.reason));
  }
  return lines;
}

}  // namespace tilewire::content
