// Custom properties, and the defaults that the classes of a Tiled project give them.
#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "content/tiled/element.hpp"

namespace tilewire::content::tiled {

/// Bounds the memory of all the members that classes give to the parts of one map.
inline constexpr std::size_t max_class_bytes = std::size_t{128} << 20;

struct Property {
  /// A reference to an object. An id of 0 means none.
  struct Reference {
    double id = 0;
  };
  struct List {};
  /// The value of a class that is an item of a list. The members of other classes are separate properties.
  struct Members {};

  std::variant<std::string, double, bool, Reference, List, Members> value{};
  /// The items of a `List`, or the members of `Members`.
  std::vector<Property> items{};
  /// Only one of `Members` has a name here.
  std::string name{};

  template <class T>
  const T* as() const {
    return std::get_if<T>(&value);
  }
  /// Whether it is empty text, which is what Tiled writes for a text property that nobody has filled in.
  bool is_blank() const { return as<std::string>() != nullptr && as<std::string>()->empty(); }
};

/// A member of a class-typed property is named "outer.inner".
using Properties = std::map<std::string, Property, std::less<>>;

/// Whether the property is there and true: as a bool, a number that is not 0, or the text "true".
bool is_set(const Properties& properties, std::string_view name);

/// The properties that one element has by itself.
struct OwnProperties {
  /// Those that the file states.
  Properties stated{};
  /// The defaults for the members of its class-typed properties. Tiled saves only the members that are set.
  Properties defaults{};

  /// Adds the properties of `lower` that are missing here.
  void inherit(const OwnProperties& lower);
};

/// Reads the properties of a map's elements, with the classes of the map's project.
class PropertyReader {
 public:
  /// `project` is the root element of a Tiled project. An empty element has no classes.
  explicit PropertyReader(Element project);

  OwnProperties read(const Element& element);
  /// Whether the project has a class of this name for a `use`: "object", "tile", "layer" or "tileset".
  bool has_class(const std::string& name, const std::string& use) const;
  /// Returns the properties, with the members of that class added where they are missing.
  Properties resolve(OwnProperties own, const std::string& class_name, const std::string& use);

 private:
  void add_all(const Element& owner, const std::string& prefix, OwnProperties& out);
  void add(const Element& property, const std::string& name, OwnProperties& out);
  void add_members(const std::string& class_name, const std::string& use, const std::string& prefix,
                   Properties& out);
  Property read_value(const Element& element);

  std::vector<Element> classes_;
  /// The index in `classes_` for each name and use.
  std::map<std::pair<std::string, std::string>, std::size_t> indices_;
  /// The classes whose members are being read, outermost first.
  std::vector<std::size_t> open_classes_;
  std::size_t class_bytes_ = 0;
  int depth_ = 0;
};

}  // namespace tilewire::content::tiled
