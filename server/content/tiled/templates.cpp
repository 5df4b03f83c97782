#include "content/tiled/templates.hpp"

#include <algorithm>

namespace tilewire::content::tiled {

const Element& object_of_template(const Element& document) {
  const Element* found = document.child("object");
  if (found == nullptr) document.refuse("there is no <object>");
  if (found->find("template") != nullptr)
    found->refuse("a template refers to a template, which could loop for ever");
  return *found;
}

Element instance_of(Element template_object, const Element& instance) {
  Element merged = std::move(template_object);
  merged.place = instance.place;
  for (const auto& [name, value] : instance.attributes) {
    const bool names_class = name == "type" || name == "class";
    if (!names_class) merged.set(name, value);
    if (names_class && !value.empty()) merged.set("class", value);
  }
  for (const Element& child : instance.children) {
    const auto inherited = std::ranges::find(merged.children, "properties", &Element::name);
    if (child.name == "properties" && inherited != merged.children.end()) {
      inherited->children.insert(inherited->children.end(), child.children.begin(), child.children.end());
    } else {
      merged.children.push_back(child);
    }
  }
  return merged;
}

}  // namespace tilewire::content::tiled
