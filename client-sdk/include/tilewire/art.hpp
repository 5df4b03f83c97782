// What a match looks like, for any renderer. The server sends the map's images along with the world.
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
  /// In pixels, as its header states. It comes from the server, so check it before decoding.
  int width = 0;
  int height = 0;  ///< The same.
};

/// A layer of tiles.
struct Layer {
  std::string_view name{};  ///< As in Tiled.
  Vec2 offset{};            ///< The areas and shapes of its tiles have this in them already.
  float opacity = 1;        ///< 0 for a hidden layer, which still collides.
  bool overhead = false;    ///< It is drawn over the bodies.
};

/// How a picture is mirrored, as in Tiled: in the order of these fields.
struct Flips {
  bool diagonal = false;  ///< x and y change places.
  bool x = false;         ///< Left to right.
  bool y = false;         ///< Top to bottom.

  /// An order, so that flips can be part of a key.
  friend constexpr auto operator<=>(Flips, Flips) = default;
};

/// A part of an image, and where it goes: cut out `source`, flip it, stretch it over `area`, and turn it.
struct Picture {
  std::size_t image = 0;  ///< Its place in `Art::images`.
  Rect source{};          ///< In pixels. It lies wholly within the image.
  Flips flips{};          ///< They apply to `source`.
  Rect area{};            ///< On the map.
  float angle = 0;        ///< About the centre of `area`. It is 0 for a tile.
};

/// What stands in one cell of one layer.
struct TileView {
  std::string_view tile_class{};     ///< "" for a tile that is only scenery.
  std::optional<Picture> picture{};  ///< None if its image is missing.
};

/// A convex part of a shape, on the map: a circle (one point), a line (two), or a clockwise polygon.
struct Outline {
  std::vector<Vec2> points{};  ///< The centre, the ends or the corners.
  float radius = 0;            ///< Of a circle, and otherwise 0.
};

/// The cells from `first` to `last`, both included. There are none if `last` is left of or above `first`.
struct CellRange {
  Cell first{};  ///< The top left one.
  Cell last{};   ///< The bottom right one.
};

/// Make one once the view is `ready`, and keep it. It follows the match, and is valid as long as the view.
class Art {
 public:
  /// Throws an `Error` if the view is not `ready`.
  explicit Art(const MatchView& view);

  /// They never change, so decode each once.
  std::span<const ImageFile> images() const { return images_; }
  /// The map's background as 0xAARRGGBB, or 0 if it has none.
  std::uint32_t background() const;
  /// From back to front. The functions below take a place in this list, and throw an `Error` for any other.
  std::span<const Layer> layers() const { return layers_; }

  /// The cells whose tiles may reach into an area, such as the screen. Draw them row by row.
  CellRange cells_in(std::size_t layer, const Rect& area) const;
  /// The tile that is there now, if any.
  std::optional<TileView> tile(std::size_t layer, Cell cell) const;
  /// That tile's collision shape, or else its whole area. Only a tile with a class collides.
  std::vector<Outline> shape(std::size_t layer, Cell cell) const;

  /// The body's sprite for its team, if it has one. A sprite is taken to face right: that of a `side_on` body
  /// is mirrored when it faces left, and any other turns with its angle.
  std::optional<Picture> sprite(const BodyView& body) const;
  /// The body's collision shape.
  std::vector<Outline> shape(const BodyView& body) const;
  /// Whether it stays upright and is seen from the side: a platformer, or a user's controller under gravity.
  bool side_on(const BodyView& body) const;
  /// The values that its kind starts with, as for the full length of a health bar.
  const Values& first_values(const BodyView& body) const;

 private:
  const sdk::ViewState* shown_;
  std::vector<ImageFile> images_;
  std::vector<Layer> layers_;
};

}  // namespace tilewire
