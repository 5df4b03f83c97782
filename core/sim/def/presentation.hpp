// The parts of a world's definition that are only seen and heard. The simulation reads none of them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilewire/types.hpp"

namespace tilewire::sim {

inline constexpr std::size_t max_scenery = 65536;
inline constexpr std::size_t max_sprite_choices = 1024;
inline constexpr std::size_t max_sounds = 256;
inline constexpr std::size_t max_sound_bytes = std::size_t{4} << 20;
inline constexpr std::size_t max_hud_values = 16;
inline constexpr std::size_t max_keys_of_button = 8;
/// For a title, and for the name of a sound, a key or a value in the HUD.
inline constexpr std::size_t max_label_bytes = 128;
inline constexpr float max_parallax = 1000;
inline constexpr float max_z = 1e6;

/// A tile's number in Tiled, with the flips in its top bits.
using Gid = std::uint32_t;
inline constexpr Gid flipped_x = 0x80000000;
inline constexpr Gid flipped_y = 0x40000000;
inline constexpr Gid flipped_diagonally = 0x20000000;
inline constexpr Gid gid_bits = 0x0FFFFFFF;

inline constexpr std::uint32_t no_tint = 0xFFFFFFFF;
/// The bits of a map's render order.
inline constexpr std::uint32_t renders_up = 1;
inline constexpr std::uint32_t renders_left = 2;

struct Animation {
  std::vector<Gid> frames{};
  /// For each frame, the milliseconds from the start to its end.
  std::vector<std::uint32_t> ends{};
  /// Whether it stays on its last frame, and does not start again.
  bool holds = false;
};

/// An image layer, or a tile object that is only decoration.
struct Scenery {
  Gid gid = 0;
  /// A whole image, in place of the gid. It is drawn at its own size, from the corner of `area`.
  std::optional<std::uint32_t> image{};
  Rect area{};
  float angle = 0;
  float opacity = 1;
  std::uint32_t tint = no_tint;
  Vec2 parallax{1, 1};
  bool repeat_x = false;
  bool repeat_y = false;
  std::uint32_t before_layer = 0;
  bool overhead = false;
};

/// The words in `SpriteChoice::motion`.
namespace motions {
inline constexpr std::string_view idle = "idle";
inline constexpr std::string_view run = "run";
inline constexpr std::string_view air = "air";
}  // namespace motions

/// One of the pictures that a body can be drawn with.
struct SpriteChoice {
  Gid gid = 0;
  /// A whole image, in place of the gid.
  std::optional<std::uint32_t> image{};
  /// `Team::none` is for any team.
  Team team{};
  /// The value that it is for.
  std::optional<Value> when{};
  /// The motion that it is for, or "" for any.
  std::string motion{};
};

/// Indices into the world's sounds.
struct KindSounds {
  std::optional<std::uint32_t> spawn{};
  std::optional<std::uint32_t> remove{};
  std::optional<std::uint32_t> ray{};
};

/// A line that is drawn from a body to a point. The names are those of the body's values.
struct Line {
  std::string to_x{};
  std::string to_y{};
  /// It is drawn while this is not 0, or always if the name is "".
  std::string when{};
};

struct Sound {
  std::string name{};
  std::string bytes{};
};

struct Control {
  std::uint32_t button = 0;  ///< An index into the world's buttons.
  std::vector<std::string> keys{};
};

/// A name in the HUD that begins with this is that of a value of the match.
inline constexpr std::string_view match_value_prefix = "match.";

}  // namespace tilewire::sim
