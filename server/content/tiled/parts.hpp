// Readers for the parts of a map that may also be stored in separate files: tilesets and objects.
#pragma once

#include "content/tiled/element.hpp"
#include "content/tiled/map.hpp"

namespace tilewire::content::tiled {

/// Adds the element's properties to those that it inherits.
Properties read_properties(const Element& element, Properties inherited = {});
/// Reads the `type` attribute, which only Tiled 1.9 calls `class`.
std::string read_type(const Element& element);
Vec2 read_pair(const Element& element, std::string_view x, std::string_view y);
Object read_object(const Element& element);
/// Reads a tileset that `file` embeds, or the file that the element refers to.
Tileset read_tileset(const Element& element, const std::filesystem::path& file);
/// Reads a file that an element refers to. An error also names the element that referred to it.
Element read_reference(const Element& from, const std::filesystem::path& path, std::string_view root);

}  // namespace tilewire::content::tiled
