// Reads tilesets, with their images and the collision shapes of their tiles.
#pragma once

#include "content/tiled/map.hpp"

namespace tilewire::content::tiled {

class TilesetReader {
 public:
  /// Both arguments must outlive the reader.
  TilesetReader(PropertyReader& properties, std::vector<std::string>& warnings)
      : properties_(&properties), warnings_(&warnings) {}

  /// Reads a tileset that `file` embeds, or the file that the element refers to.
  Tileset read(const Element& element, const std::filesystem::path& file);

 private:
  Tileset read_contents(const Element& element, const std::filesystem::path& file);
  void read_tile(const Element& element, const std::filesystem::path& file, Tile& tile);
  Object read_collision_shape(const Element& element, const std::filesystem::path& file);

  PropertyReader* properties_;
  std::vector<std::string>* warnings_;
  /// The object of each template that a collision shape uses. It is empty if the file cannot be read.
  std::map<std::filesystem::path, Element> templates_;
};

}  // namespace tilewire::content::tiled
