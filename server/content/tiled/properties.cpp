#include "content/tiled/properties.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/io/files.hpp"

namespace tilewire::content::tiled {
namespace {

/// One file nests up to `max_nesting` deep. This leaves room for the classes that its properties use.
constexpr int max_property_depth = 4 * max_nesting;

bool is_class_value(const Element& element) {
  return element.child("properties") != nullptr ||
         (element.get("type") == "class" && element.find("value") == nullptr);
}

Property read_plain_value(const Element& element) {
  const std::string type = element.get("type");
  std::string text = element.find("value") != nullptr ? element.get("value") : element.text;
  if (type == "bool") return {text == "true" || text == "1"};
  const std::optional<double> number = parse_number(text);
  if (number && type == "object") return {Property::Reference{*number}};
  if (number && (type == "int" || type == "float")) return {*number};
  return {std::move(text)};
}

}  // namespace

bool is_set(const Properties& properties, std::string_view name) {
  const auto found = properties.find(name);
  if (found == properties.end()) return false;
  const Property& property = found->second;
  if (const auto* text = property.as<std::string>()) return lower_case(*text) == "true" || *text == "1";
  if (const auto* number = property.as<double>()) return *number != 0;
  if (const auto* reference = property.as<Property::Reference>()) return reference->id != 0;
  return property.as<bool>() != nullptr && *property.as<bool>();
}

void OwnProperties::inherit(const OwnProperties& lower) {
  stated.insert(lower.stated.begin(), lower.stated.end());
  defaults.insert(lower.defaults.begin(), lower.defaults.end());
}

PropertyReader::PropertyReader(Element project) : classes_(std::move(project.children)) {
  for (std::size_t i = 0; i < classes_.size(); ++i) {
    for (const Element& use : classes_[i].children) {
      if (use.name == "use") indices_.try_emplace({classes_[i].get("name"), use.text}, i);
    }
  }
}

OwnProperties PropertyReader::read(const Element& element) {
  OwnProperties own;
  add_all(element, "", own);
  return own;
}

bool PropertyReader::has_class(const std::string& name, const std::string& use) const {
  return indices_.contains({name, use});
}

Properties PropertyReader::resolve(OwnProperties own, const std::string& class_name, const std::string& use) {
  add_members(class_name, use, "", own.stated);
  own.stated.merge(own.defaults);
  return std::move(own.stated);
}

void PropertyReader::add_all(const Element& owner, const std::string& prefix, OwnProperties& out) {
  const Element* list = owner.child("properties");
  if (list == nullptr) return;
  for (const Element& property : list->children) add(property, prefix + property.get("name"), out);
}

void PropertyReader::add(const Element& property, const std::string& name, OwnProperties& out) {
  if (++depth_ > max_property_depth)
    property.refuse(fmt::format("classes and lists nest more than {} deep", max_property_depth));
  if (!open_classes_.empty()) {
    class_bytes_ += sizeof(Property) + name.size() + property.get("value").size();
    if (class_bytes_ > max_class_bytes) {
      property.refuse(fmt::format("the members that the classes give to this map take more than {} bytes",
                                  max_class_bytes));
    }
  }
  if (is_class_value(property)) {
    add_members(property.get("propertytype"), "property", name + ".", out.defaults);
    add_all(property, name + ".", out);
  } else {
    out.stated[name] = read_value(property);
  }
  --depth_;
}

void PropertyReader::add_members(const std::string& class_name, const std::string& use,
                                 const std::string& prefix, Properties& out) {
  const auto found = indices_.find({class_name, use});
  // Tiled too drops a member that would make a class contain itself.
  if (found == indices_.end() || std::ranges::find(open_classes_, found->second) != open_classes_.end())
    return;
  OwnProperties members;
  open_classes_.push_back(found->second);
  add_all(classes_[found->second], prefix, members);
  open_classes_.pop_back();
  out.merge(members.stated);
  out.merge(members.defaults);
}

Property PropertyReader::read_value(const Element& element) {
  if (element.get("type") != "list") return read_plain_value(element);
  Property list{Property::List{}};
  for (const Element& item : element.children) {
    if (item.name != "item") continue;
    // An item is read like a property with no name, so each member of a class gets a name like ".speed".
    OwnProperties own;
    add(item, "", own);
    own.stated.merge(own.defaults);
    if (!is_class_value(item)) {
      list.items.push_back(std::move(own.stated.at("")));
      continue;
    }
    Property& members = list.items.emplace_back(Property{Property::Members{}});
    for (auto& [name, member] : own.stated) {
      member.name = name.substr(1);
      members.items.push_back(std::move(member));
    }
  }
  return list;
}

}  // namespace tilewire::content::tiled
