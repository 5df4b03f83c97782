// Readers for what both maps and tilesets contain: objects, images, colours, and references to other files.
#pragma once

#include "content/tiled/element.hpp"
#include "content/tiled/map.hpp"

namespace tilewire::content::tiled {

/// Faults in what is only drawn are listed until a map has this many warnings.
inline constexpr std::size_t max_warnings = 100;

/// Reads the `type` attribute, which only Tiled 1.9 calls `class`.
std::string read_type(const Element& element);
Vec2 read_pair(const Element& element, std::string_view x, std::string_view y);
/// Reads "#RRGGBB" or "#AARRGGBB" as 0xAARRGGBB. The # may be left out. Returns 0 for empty text.
std::uint32_t read_colour(std::string_view text);
/// Reads the owner's <image>, if it has one, apart from its size. `file` is the file that it is in.
std::optional<Image> read_image_source(const Element& owner, const std::filesystem::path& file);
/// Reads everything except its properties and its layer.
Object read_object(const Element& element);
/// Reads a file that an element refers to. An error also names the element that referred to it.
Element read_reference(const Element& from, const std::filesystem::path& path, std::string_view root);

/// Runs `read`, and makes a warning of any `Error`. It is for what is only drawn: a fault there does not keep
/// a map from being played.
template <class Read>
void read_or_warn(std::vector<std::string>& warnings, Read read) {
  try {
    read();
  } catch (const Error& failure) {
    if (warnings.size() < max_warnings)
      warnings.push_back(std::string(failure.what()) + ", so it is ignored");
  }
}

}  // namespace tilewire::content::tiled
