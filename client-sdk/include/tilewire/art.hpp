// How a match looks and sounds, for use with any renderer. The server sends the images and sounds along with
// the world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilewire/match_view.hpp"

namespace tilewire {

/// An image file of the map or of a sprite: a PNG, JPEG, GIF, BMP or WebP.
struct ImageFile {
  std::string_view bytes{};  ///< The whole file.
  /// The width in pixels, as the file's header states it. The file comes from the server, so check the size
  /// before you decode it.
  int width = 0;
  int height = 0;  ///< The height in pixels.
  /// Pixels of this colour, as 0xRRGGBB, are not drawn.
  std::optional<std::uint32_t> transparent_colour{};
};

/// A sound file of the game: an Ogg, WAV or MP3.
struct SoundFile {
  std::string_view name{};   ///< Its name in the game's `[sounds]`, or else the name of its file.
  std::string_view bytes{};  ///< The whole file.
};

/// A layer of tiles. It includes the offset, opacity, tint and parallax of the groups that it is in.
struct Layer {
  std::string_view name{};  ///< The layer's name in Tiled.
  Vec2 offset{};            ///< Already included in the areas and shapes of its tiles.
  float opacity = 1;        ///< 0 for a hidden layer, which still collides.
  bool overhead = false;    ///< True if the layer is drawn over the bodies.
  /// Multiply its pixels by this colour, as 0xAARRGGBB.
  std::uint32_t tint = 0xFFFFFFFF;
  /// On each axis, draw it moved by `(centre of the view - Art::parallax_origin()) * (1 - parallax)`.
  Vec2 parallax{1, 1};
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
  /// 0 for a still picture. Otherwise `image` and `source` show the current frame, and `Art::frame` takes
  /// this.
  std::uint32_t animation = 0;
};

/// What an animation shows now. It replaces the fields of the same names in a `Picture`.
struct AnimationFrame {
  std::size_t image = 0;  ///< An index into `Art::images`.
  Rect source{};          ///< In pixels. It is always inside the image.
};

/// An image layer, or a tile object that is only decoration.
struct Scenery {
  Picture picture{};                ///< What to draw, and where.
  float opacity = 1;                ///< From 0 to 1.
  std::uint32_t tint = 0xFFFFFFFF;  ///< As for a `Layer`.
  Vec2 parallax{1, 1};              ///< As for a `Layer`.
  bool repeat_x = false;  ///< Whether the picture repeats without end, to the left and to the right.
  bool repeat_y = false;  ///< The same, up and down.
  /// The index of the layer that it is drawn just before, or the number of layers if it is after them all.
  std::size_t before_layer = 0;
  bool overhead = false;  ///< True if it is drawn over the bodies.
};

/// The order in which to draw the tiles of a layer, which matters where they overlap. With `right_down`, each
/// row goes to the right, and the rows go down.
enum class RenderOrder : std::uint8_t { right_down, right_up, left_down, left_up };

/// A value to show to the player.
struct HudValue {
  std::string_view name{};  ///< The name of the value.
  bool of_match = false;    ///< True for a value of the match, and false for one of the player's own body.
};

/// The keys that the game suggests for one of its buttons.
struct ButtonControl {
  std::string_view button{};  ///< The button's name.
  /// Names of the web's `KeyboardEvent.code`, or "MouseLeft", "MouseMiddle" and "MouseRight".
  std::span<const std::string> keys{};
};

/// The tile in one cell of one layer.
struct TileView {
  std::string_view tile_class{};     ///< "" for a tile that is only scenery.
  std::optional<Picture> picture{};  ///< None if its image is missing.
};

/// A convex piece of a shape, in map coordinates: a circle (one point), a line (two), or a clockwise polygon.
struct Outline {
  std::vector<Vec2> points{};  ///< The centre, the ends or the corners.
  float radius = 0;            ///< The radius of a circle, or 0 for any other shape.
};

/// One of a body's `parts`.
struct PartView {
  std::string_view name{};       ///< Its name in the game file.
  bool sensor = false;           ///< True if it collides with nothing.
  std::vector<Outline> shape{};  ///< Where it is now.
};

/// The area that a swing covers, around the direction that the body faces.
struct Swing {
  float arc = 0;    ///< Its width, in degrees.
  float reach = 0;  ///< Its radius, from the body's centre.
};

/// The cells from `first` to `last`, both included. There are none if `last` is left of or above `first`.
struct CellRange {
  Cell first{};  ///< The top left cell.
  Cell last{};   ///< The bottom right cell.
};

/// Create one `Art` when the view is `ready`, and keep it. It always shows the current state of the match,
/// and is valid as long as the view is. After a `WorldChanged`, create a new one: the old one then throws an
/// `Error`, and the bytes and names that it has returned are gone.
class Art {
 public:
  /// Throws an `Error` if the view is not `ready`.
  explicit Art(const MatchView& view);

  /// The game's title, or "" if it has none.
  std::string_view title() const;
  /// In a game of several maps, the name of this one's file without its ending. Otherwise "".
  std::string_view map_title() const;
  /// The values to show to the player, in order.
  std::vector<HudValue> hud() const;
  /// The buttons for which the game names keys.
  std::vector<ButtonControl> controls() const;
  /// Whether any tile class or kind has a `surface` with `climb`. The key for up should then not jump too.
  bool has_ladders() const;
  /// The game's sounds. They never change, so decode each one once.
  std::vector<SoundFile> sounds() const;

  /// The images of the map and the sprites. They never change, so decode each one once.
  std::span<const ImageFile> images() const { return images_; }
  /// The map's background as 0xAARRGGBB, or 0 if it has none.
  std::uint32_t background() const;
  /// The tile layers, from back to front. The functions below take an index into this list, and throw an
  /// `Error` if the index is out of range.
  std::span<const Layer> layers() const { return layers_; }
  /// The size of the map's cells in pixels. It is 16 by 16 for a game without a map.
  Vec2 tile_pixels() const { return tile_pixels_; }
  /// With the centre of the view here, parallax moves nothing.
  Vec2 parallax_origin() const;
  /// The order in which to draw the cells of a layer.
  RenderOrder render_order() const;
  /// The image layers and the decorations, from back to front. Only their animations change, so you can keep
  /// the list.
  std::vector<Scenery> scenery() const;
  /// What an animation shows now, by the match's clock. Throws an `Error` if no picture has this `animation`.
  AnimationFrame frame(std::uint32_t animation) const;

  /// The cells whose tiles may overlap an area, such as the screen. Draw them in the `render_order`.
  CellRange cells_in(std::size_t layer, const Rect& area) const;
  /// The tile that is in a cell now, if any.
  std::optional<TileView> tile(std::size_t layer, Cell cell) const;
  /// The collision shape of the tile in a cell, or the tile's whole area if it has no shape. Only a tile with
  /// a class collides.
  std::vector<Outline> shape(std::size_t layer, Cell cell) const;
  /// The `surface` of a tile class. Throws an `Error` if there is no such class.
  Surface surface(std::string_view tile_class) const;

  /// The body's sprite for its team, motion and values, if it has one. Sprites are assumed to face right. The
  /// sprite of a `side_on` body is flipped when the body faces left. Any other sprite rotates with the body's
  /// angle.
  std::optional<Picture> sprite(const BodyView& body) const;
  /// A body is drawn over those with a lower `z`.
  float z(const BodyView& body) const;
  /// The body's collision shape, without its parts.
  std::vector<Outline> shape(const BodyView& body) const;
  /// The body's further shapes, in the game file's order.
  std::vector<PartView> parts(const BodyView& body) const;
  /// The `surface` of the body's kind.
  Surface surface(const BodyView& body) const;
  /// The point to which the kind's `line` is drawn from the body's centre, if it is drawn now.
  std::optional<Vec2> line(const BodyView& body) const;
  /// The swing of one of the body's weapons, if the body has that weapon and it is one.
  std::optional<Swing> swing(const BodyView& body, int weapon) const;
  /// Whether the body stays upright and is seen from the side. This is true for a platformer, and for a
  /// custom controller in a game with gravity.
  bool side_on(const BodyView& body) const;
  /// Whether the body's `move` has `face = "aim"`. Use it to tell players that they can aim.
  bool aims(const BodyView& body) const;
  /// Whether the body's `move` has `drop_through = true`. Use it to tell players about down and jump. A
  /// recording has no such settings, so there it is false.
  bool drops_through(const BodyView& body) const;
  /// The initial values of the body's kind. Use them, for example, for the full length of a health bar.
  const Values& first_values(const BodyView& body) const;

 private:
  const sdk::ViewState* state() const;

  const sdk::ViewState* state_;
  std::uint64_t world_number_;
  std::vector<ImageFile> images_;
  std::vector<Layer> layers_;
  Vec2 tile_pixels_;
};

}  // namespace tilewire
