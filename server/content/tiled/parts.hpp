// Readers for what both maps and tilesets contain: objects, and references to other files.
#pragma once

#include "content/tiled/element.hpp"
#include "content/tiled/map.hpp"

namespace tilewire::content::tiled {

/// Reads the `type` attribute, which only Tiled 1.9 calls `class`.
std::string read_type(const Element& element);
Vec2 read_pair(const Element& element, std::string_view x, std::string_view y);
/// Reads everything except its properties and its layer.
Object read_object(const Element& element);
/// Reads a file that an element refers to. An error also names the element that referred to it.
Element read_reference(const Element& from, const std::filesystem::path& path, std::string_view root);

}  // namespace tilewire::content::tiled
