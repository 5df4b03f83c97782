// The images, tiles and sprites of a match, for use with any renderer. The server sends the map's images
// along with the world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tilewire/match_view.hpp"

namespace tilewire {

/// An image file of the map: a PNG, JPEG, GIF, BMP or WebP.
struct ImageFile {
  std::string_view bytes{};  ///< The whole file.
  /// The width in pixels, as the file's header states it. The file comes from the server, so check the size
  /// before you decode it.
  int width = 0;
  int height = 0;  ///< The height in pixels.
};

/// A layer of tiles.
struct Layer {
  std::string_view name{};  ///< The layer's name in Tiled.
  Vec2 offset{};            ///< Already included in the areas and shapes of its tiles.
  float opacity = 1;        ///< 0 for a hidden layer, which still collides.
  bool overhead = false;    ///< True if the layer is drawn over the bodies.
};

/// How a picture is flipped. As in Tiled, apply the flips in the order of these fields.
struct Flips {
  bool diagonal = false;  ///< Swaps x and y.
  bool x = false;         ///< Left to right.
  bool y = false;         ///< Top to bottom.

  /// Compares flips, so that they can be part of the key of a map.
  friend constexpr auto operator<=>(Flips, Flips) = default;
};

/// A part of an image, and where to draw it. Cut out `source`, flip it, stretch it over `area`, and rotate
/// it.
struct Picture {
  std::size_t image = 0;  ///< An index into `Art::images`.
  Rect source{};          ///< In pixels. It is always inside the image.
  Flips flips{};          ///< The flips to apply to `source`.
  Rect area{};            ///< In map coordinates.
  float angle = 0;        ///< The rotation around the centre of `area`. It is 0 for a tile.
};

/// The tile in one cell of one layer.
struct TileView {
  std::string_view tile_class{};     ///< "" for a tile that is only scenery.
  std::optional<Picture> picture{};  ///< None if its image is missing.
};

/// A convex part of a shape, in map coordinates: a circle (one point), a line (two), or a clockwise polygon.
struct Outline {
  std::vector<Vec2> points{};  ///< The centre, the ends or the corners.
  float radius = 0;            ///< The radius of a circle, or 0 for any other shape.
};

/// The cells from `first` to `last`, both included. There are none if `last` is left of or above `first`.
struct CellRange {
  Cell first{};  ///< The top left cell.
  Cell last{};   ///< The bottom right cell.
};

/// Create one `Art` when the view is `ready`, and keep it. It always shows the current state of the match,
/// and is valid as long as the view is.
class Art {
 public:
  /// Throws an `Error` if the view is not `ready`.
  explicit Art(const MatchView& view);

  /// The map's images. They never change, so decode each one once.
  std::span<const ImageFile> images() const { return images_; }
  /// The map's background as 0xAARRGGBB, or 0 if it has none.
  std::uint32_t background() const;
  /// The tile layers, from back to front. The functions below take an index into this list, and throw an
  /// `Error` if the index is out of range.
  std::span<const Layer> layers() const { return layers_; }

  /// The cells whose tiles may overlap an area, such as the screen. Draw them row by row.
  CellRange cells_in(std::size_t layer, const Rect& area) const;
  /// The tile that is in a cell now, if any.
  std::optional<TileView> tile(std::size_t layer, Cell cell) const;
  /// The collision shape of the tile in a cell, or the tile's whole area if it has no shape. Only a tile with
  /// a class collides.
  std::vector<Outline> shape(std::size_t layer, Cell cell) const;

  /// The body's sprite for its team, if it has one. Sprites are assumed to face right. The sprite of a
  /// `side_on` body is flipped when the body faces left. Any other sprite rotates with the body's angle.
  std::optional<Picture> sprite(const BodyView& body) const;
  /// The body's collision shape.
  std::vector<Outline> shape(const BodyView& body) const;
  /// Whether the body stays upright and is seen from the side. This is true for a platformer, and for a
  /// custom controller in a game with gravity.
  bool side_on(const BodyView& body) const;
  /// The initial values of the body's kind. Use them, for example, for the full length of a health bar.
  const Values& first_values(const BodyView& body) const;

 private:
  const sdk::ViewState* state_;
  std::vector<ImageFile> images_;
  std::vector<Layer> layers_;
};

}  // namespace tilewire
