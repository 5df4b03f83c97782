// A game whose every picture has four quarters of known colours, so that any flip of it shows.
#pragma once

#include <array>

#include "support/games.hpp"

namespace tilewire::test {

/// Top left, top right, bottom left, bottom right.
using Quarters = std::array<std::uint32_t, 4>;
inline constexpr Quarters tile_quarters{0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00};
inline constexpr Quarters sprite_quarters{0x800000, 0x008000, 0x000080, 0x808000};

/// A BMP file of these pictures in a row, with a gap round each.
inline std::string sheet(const std::vector<Quarters>& pictures, int width, int height, int gap) {
  constexpr std::uint32_t header_bytes = 54;
  const auto columns = static_cast<int>(pictures.size()) * (width + gap) + gap;
  const int rows = height + 2 * gap;
  std::string file = "BM";
  const auto append = [&](std::uint32_t value, int bytes) {
    for (int i = 0; i < bytes; ++i) file += static_cast<char>(value >> 8 * i);
  };
  constexpr std::uint32_t one_plane_of_24_bits = 1 | 24 << 16;
  for (const std::uint32_t field : {0U, 0U, header_bytes, 40U, std::uint32_t(columns), std::uint32_t(rows),
                                    one_plane_of_24_bits, 0U, 0U, 0U, 0U, 0U, 0U})
    append(field, 4);
  for (int y = rows - 1 - gap; y >= -gap; --y) {
    for (int column = 0; column < columns; ++column) {
      const int x = column % (width + gap) - gap;
      const auto quarter = std::size_t{x >= width / 2} + 2 * std::size_t{y >= height / 2};
      const bool in_gap = x < 0 || y < 0 || y >= height;
      append(in_gap ? 0xFF00FF : pictures[std::size_t(column / (width + gap))][quarter], 3);
    }
    file.append(std::size_t(columns % 4), '\0');
  }
  return file;
}

/// Returns the game file. The map is 10 by 6. Row 1 has the 8 flips from column 1 on, in the order of their
/// bits. Row 4 has a tile twice as high at 1, the same flipped diagonally at 3, one whose image is missing at
/// 5, and at 6 a roof, by its layer's offset. Statues stand at 6, 7 and 8, and the one at 8 lasts a second.
inline std::string write_gallery(const Scratch& scratch, const std::string& move = "top-down") {
  scratch.write("sheet.bmp", sheet({tile_quarters, sprite_quarters}, 16, 16, 2));
  scratch.write("tall.bmp", sheet({tile_quarters}, 16, 32, 0));
  scratch.write("gallery.tmx", R"(
<map version="1.10" orientation="orthogonal" width="10" height="6" tilewidth="16" tileheight="16"
     backgroundcolor="#204060">
 <tileset firstgid="1" name="no columns" tilewidth="16" tileheight="16" margin="2" spacing="2">
  <image source="sheet.bmp"/>
  <tile id="0" type="wall"><objectgroup><object x="0" y="0" width="8" height="4"/></objectgroup></tile>
 </tileset>
 <tileset firstgid="11" name="collection" tilewidth="16" tileheight="32" columns="0">
  <tile id="0"><image source="tall.bmp" width="16" height="32"/></tile>
 </tileset>
 <tileset firstgid="21" name="lost" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <image source="lost.png" width="16" height="16"/>
  <tile id="0" type="wall"/>
 </tileset>
 <layer name="ground" width="10" height="6"><data encoding="csv">
0,0,0,0,0,0,0,0,0,0,
0,1,536870913,1073741825,1610612737,2147483649,2684354561,3221225473,3758096385,0,
0,0,0,0,0,0,0,0,0,0,
0,0,0,0,0,0,0,0,0,0,
0,11,0,536870923,0,21,0,0,0,0,
0,0,0,0,0,0,0,0,0,3</data></layer>
 <layer name="roof" width="10" height="6" offsetx="16"><data encoding="csv">
0,0,0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0,0,0,
0,0,0,0,0,1,0,0,0,0, 0,0,0,0,0,0,0,0,0,0</data></layer>
 <objectgroup name="things">
  <object id="1" type="poster" gid="2147483650" x="64" y="96" width="32" height="8"/>
 </objectgroup>
</map>)");
  return scratch.write("gallery.toml", R"(
map = "gallery.tmx"
overhead_layers = ["roof"]
teams = ["red", "blue"]
player = "hero"
buttons = ["fire", "dash"]
spawns = [{ at = [8.5, 3] }]
bodies = [{ kind = "statue", at = [6.5, 4.5] }, { kind = "statue", at = [7.5, 4.5], angle = 90 },
          { kind = "statue", at = [8.5, 4.5], lifetime = 1 }]

[tiles.wall]

[kinds.poster]
sensor = true

[kinds.statue]
box = [1, 0.5]
collides = []
sprite = 2

[kinds.hero]
box = [1, 0.5]
values = { health = 3 }
sprite = [1, 2]
move = { type = ")" + move + (move == "top-down" ? "\", speed = 1 }" : "\" }"));
}

}  // namespace tilewire::test
