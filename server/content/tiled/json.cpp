#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "content/tiled/element.hpp"
#include "tilewire/types.hpp"

namespace tilewire::content::tiled {
namespace {

using Json = nlohmann::json;

// These bound the parser's memory. They leave room for four layers of 1,000 by 1,000 plain numbers.
constexpr std::size_t max_values = 4'200'000;
constexpr std::size_t max_members = 1'000'000;

std::string place_at(std::string_view text, std::size_t offset, const std::string& file) {
  return fmt::format("{}:{}", file, 1 + std::ranges::count(text.substr(0, offset), '\n'));
}

void check_size(std::string_view text, const std::string& file) {
  int depth = 0;
  std::size_t values = 0;
  std::size_t members = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quoted && c == '\\') ++i;
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    const bool opens = c == '{' || c == '[';
    depth += (opens ? 1 : 0) - (c == '}' || c == ']' ? 1 : 0);
    values += c == ',' ? 1U : 0U;
    members += opens || c == '"' ? 1U : 0U;
    if (depth > 2 * max_nesting)
      throw Error(fmt::format("{}: values nest more than {} deep", place_at(text, i, file), 2 * max_nesting));
    if (values > max_values || members > max_members) {
      throw Error(fmt::format("{}: the file has more than {} values or {} names; save its layers as Base64",
                              place_at(text, i, file), max_values, max_members));
    }
  }
}

/// The number of items in all the lists of properties. Each of them becomes an element.
std::size_t count_list_items(const Json& value, bool in_property) {
  if (!value.is_structured()) return 0;
  std::size_t count = in_property && value.is_array() ? value.size() : 0;
  for (auto item = value.begin(); item != value.end(); ++item) {
    const bool holds_properties =
        value.is_object() && (item.key().ends_with("properties") || item.key() == "members");
    if (holds_properties && !in_property && item->is_array()) {
      for (const Json& property : *item) count += count_list_items(property, true);
    } else {
      count += count_list_items(*item, in_property || holds_properties);
    }
  }
  return count;
}

std::string text_of(const Json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); }

/// A JSON value, with its path for error messages.
struct JsonCursor {
  const Json* value;
  std::string place;

  bool has(const char* key) const { return value->contains(key) && !value->at(key).is_null(); }
  JsonCursor operator[](const char* key) const { return {&value->at(key), fmt::format("{}/{}", place, key)}; }

  /// The items of a list. Old files write some lists as objects, and for those this returns the members with
  /// their keys.
  std::vector<std::pair<std::string, JsonCursor>> members(const char* key) const {
    std::vector<std::pair<std::string, JsonCursor>> all;
    if (!has(key)) return all;
    if (!value->at(key).is_structured()) throw Error(fmt::format("{}/{}: this must be a list", place, key));
    for (const auto& item : value->at(key).items()) {
      all.emplace_back(item.key(),
                       JsonCursor{&item.value(), fmt::format("{}/{}/{}", place, key, item.key())});
    }
    return all;
  }
};

/// An element with the object's plain members as its attributes.
Element flat(const char* name, const JsonCursor& at) {
  Element element{.name = name, .place = at.place};
  if (!at.value->is_object()) element.refuse("an object is expected");
  for (const auto& item : at.value->items()) {
    const bool plain = item.value().is_primitive() && !item.value().is_null() && item.key() != "data";
    if (plain) element.attributes.emplace_back(item.key(), text_of(item.value()));
  }
  return element;
}

Element typed_property(const JsonCursor& at);

/// A property from its bare value. `type` is "" where the file does not state it.
Element property(const std::string& name, const JsonCursor& at, std::string type) {
  if (at.value->is_boolean()) type = "bool";
  if (at.value->is_number() && type != "object") type = "float";
  if (at.value->is_array()) type = "list";
  Element element{.name = "property", .place = at.place, .attributes = {{"name", name}, {"type", type}}};
  if (at.value->is_object()) {
    Element& members = element.children.emplace_back(Element{.name = "properties"});
    for (const auto& item : at.value->items())
      members.children.push_back(property(item.key(), {&item.value(), at.place}, ""));
  } else if (at.value->is_array()) {
    for (const Json& value : *at.value) {
      const JsonCursor item{&value, at.place};
      const bool typed = item.has("type") && item.has("value");
      element.children.emplace_back(typed ? typed_property(item) : property("", item, "")).name = "item";
    }
  } else {
    element.set("value", text_of(*at.value));
  }
  return element;
}

/// A property or an item of a list, from an object that has its `type` and its `value`.
Element typed_property(const JsonCursor& at) {
  const Element entry = flat("property", at);
  Element element = property(entry.get("name"), at["value"], entry.get("type"));
  // A project spells this name with a capital letter, and a map does not.
  element.set("propertytype", entry.get(at.has("propertyType") ? "propertyType" : "propertytype"));
  return element;
}

void add_properties(Element& element, const JsonCursor& at, const char* key = "properties") {
  Element properties{.name = "properties"};
  for (const auto& [name, item] : at.members(key)) {
    if (at.value->at(key).is_object()) {
      properties.children.push_back(property(name, item, ""));
    } else if (!item.value->is_object() || item.has("value")) {
      properties.children.push_back(typed_property(item));
    } else if (Element entry = flat("property", item); entry.get("type") == "class") {
      // A class whose members all have their defaults may have no value.
      if (item.has("propertyType")) entry.set("propertytype", entry.get("propertyType"));
      properties.children.push_back(std::move(entry));
    }
  }
  if (!properties.children.empty()) element.children.push_back(std::move(properties));
}

Element object(const JsonCursor& at) {
  Element element = flat("object", at);
  add_properties(element, at);
  for (const char* form : {"ellipse", "capsule", "point", "text"}) {
    if (at.has(form) && at.value->at(form) != false) element.children.push_back({.name = form});
  }
  for (const char* form : {"polygon", "polyline"}) {
    std::string points;
    for (const auto& entry : at.members(form)) {
      const Element point = flat("point", entry.second);
      points += fmt::format("{},{} ", point.number("x", 0), point.number("y", 0));
    }
    if (at.has(form))
      element.children.push_back({.name = form, .place = at.place, .attributes = {{"points", points}}});
  }
  return element;
}

void fill_cells(Element& holder, const JsonCursor& at) {
  if (!at.has("data")) return;
  const Json& data = at.value->at("data");
  if (data.is_string()) {
    holder.text = data.get<std::string>();
    return;
  }
  for (const Json& cell : data) {
    const double gid = cell.is_number() ? cell.get<double>() : -1;
    if (gid < 0 || gid > 0xFFFFFFFF || gid != std::floor(gid))
      holder.refuse(fmt::format("cell {} is not a gid", holder.cells.size()));
    holder.cells.push_back(static_cast<std::uint32_t>(gid));
  }
}

void add_image(Element& element) {
  if (element.find("image") == nullptr) return;
  Element image{.name = "image", .place = element.place, .attributes = {{"source", element.get("image")}}};
  if (const std::string* width = element.find("imagewidth")) image.set("width", *width);
  if (const std::string* height = element.find("imageheight")) image.set("height", *height);
  if (const std::string* colour = element.find("transparentcolor")) image.set("trans", *colour);
  element.children.push_back(std::move(image));
}

void add_animation(Element& tile, const JsonCursor& at) {
  if (!at.has("animation") || !at.value->at("animation").is_array()) return;
  Element& animation = tile.children.emplace_back(Element{.name = "animation", .place = at.place});
  for (const auto& [index, frame] : at.members("animation")) {
    if (frame.value->is_object()) animation.children.push_back(flat("frame", frame));
  }
}

Element layer(const JsonCursor& at) {
  Element element = flat("layer", at);
  add_properties(element, at);
  const std::string type = element.get("type");
  element.set("type", "");
  if (type == "tilelayer") {
    Element data{.name = "data", .place = at.place};
    if (element.get("encoding") == "base64")
      data.attributes = {{"encoding", "base64"}, {"compression", element.get("compression")}};
    fill_cells(data, at);
    for (const auto& entry : at.members("chunks"))
      fill_cells(data.children.emplace_back(flat("chunk", entry.second)), entry.second);
    element.children.push_back(std::move(data));
  } else {
    element.name = at.has("objects") ? "objectgroup" : type;
    add_image(element);
    for (const auto& entry : at.members("objects")) element.children.push_back(object(entry.second));
    for (const auto& entry : at.members("layers")) element.children.push_back(layer(entry.second));
  }
  return element;
}

Element tileset(const JsonCursor& at) {
  Element element = flat("tileset", at);
  element.set("type", "");
  add_properties(element, at);
  add_image(element);
  if (at.has("tileoffset")) element.children.push_back(flat("tileoffset", at["tileoffset"]));
  for (const auto& [key, item] : at.members("tiles")) {
    Element tile = flat("tile", item);
    if (at.value->at("tiles").is_object()) tile.set("id", key);
    add_properties(tile, item);
    add_image(tile);
    add_animation(tile, item);
    if (item.has("objectgroup")) tile.children.push_back(layer(item["objectgroup"]));
    element.children.push_back(std::move(tile));
  }
  for (const auto& entry : at.members("tileproperties")) {
    Element tile{.name = "tile", .place = entry.second.place, .attributes = {{"id", entry.first}}};
    add_properties(tile, at["tileproperties"], entry.first.c_str());
    element.children.push_back(std::move(tile));
  }
  return element;
}

/// A project has no XML form. Each class becomes a <class> with its <properties>, and a <use> for each kind
/// of thing that may have that class.
Element project(const JsonCursor& at) {
  Element element{.name = "project", .place = at.place};
  for (const auto& [index, item] : at.members("propertyTypes")) {
    Element type = flat("class", item);
    if (type.get("type") != "class") continue;
    add_properties(type, item, "members");
    for (const auto& use : item.members("useAs"))
      type.children.push_back({.name = "use", .text = text_of(*use.second.value)});
    for (const char* use : {"property", "object", "tile", "layer", "tileset"}) {
      if (!item.has("useAs")) type.children.push_back({.name = "use", .text = use});
    }
    element.children.push_back(std::move(type));
  }
  return element;
}

Element document(const JsonCursor& at, std::string_view root) {
  if (root == "project") return project(at);
  const std::string stated = flat("file", at).get("type");
  const std::string_view type = stated.empty() ? root : stated;
  if (type == "tileset") return tileset(at);
  Element element = flat("map", at);
  element.name = type;
  element.set("type", "");
  add_properties(element, at);
  if (at.has("tileset")) element.children.push_back(tileset(at["tileset"]));
  if (at.has("object")) element.children.push_back(object(at["object"]));
  for (const auto& entry : at.members("tilesets")) element.children.push_back(tileset(entry.second));
  for (const auto& entry : at.members("layers")) element.children.push_back(layer(entry.second));
  return element;
}

}  // namespace

Element parse_json(std::string_view text, const std::string& file, std::string_view root) {
  check_size(text, file);
  Json json;
  try {
    json = Json::parse(text);
  } catch (const Json::parse_error& failure) {
    throw Error(fmt::format("{}: this is not well-formed JSON", place_at(text, failure.byte - 1, file)));
  } catch (const Json::out_of_range&) {
    throw Error(fmt::format("{}: a number in it is too large", file));
  }
  if (const std::size_t items = count_list_items(json, false); items > max_elements) {
    throw Error(
        fmt::format("{}: its list properties have {} items, and the limit is {}", file, items, max_elements));
  }
  return document({&json, file + "#"}, root);
}

}  // namespace tilewire::content::tiled
