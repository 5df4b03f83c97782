// The viewer's own colours, and those that it gives to teams and to things without art.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "tilewire/level.hpp"

namespace tilewire::viewer {

struct Colour {
  std::uint32_t rgb = 0;
  float opacity = 1;

  constexpr Colour faded(float share) const { return {rgb, opacity * share}; }
};

inline constexpr Colour dark_background{0x101218};
inline constexpr Colour plain_ground{0x232834};
inline constexpr Colour panel{0x101218, 0.8F};
inline constexpr Colour white{0xF4F4F0};
inline constexpr Colour grey{0x9AA3B2};
inline constexpr Colour red{0xFF6B5E};
inline constexpr Colour blue{0x62AEFF};
inline constexpr Colour green{0x6FD672};
inline constexpr Colour yellow{0xFFD84D};
inline constexpr Colour purple{0xC08BFF};
inline constexpr Colour orange{0xFFA24A};
inline constexpr Colour cyan{0x5EE0DC};
inline constexpr Colour pink{0xFF8FCB};
inline constexpr Colour rope_colour{0xD9B779};
inline constexpr Colour spring_colour{0xC4CCD8};

/// A team that is named after a colour gets that colour.
inline Colour team_colour(const Level& level, Team team) {
  constexpr std::array<std::pair<std::string_view, Colour>, 8> named{{{"red", red},
                                                                      {"blue", blue},
                                                                      {"green", green},
                                                                      {"yellow", yellow},
                                                                      {"purple", purple},
                                                                      {"orange", orange},
                                                                      {"cyan", cyan},
                                                                      {"pink", pink}}};
  if (team == Team::none) return white;
  for (const auto& [name, colour] : named) {
    if (name == level.name(team)) return colour;
  }
  return named[(number(team) - 1U) % named.size()].second;
}

/// The colour of a kind or a tile class. A name has the same colour in every game.
inline Colour name_colour(std::string_view name) {
  constexpr std::array<std::uint32_t, 11> muted{0xB5654A, 0x8C96A5, 0x4A7FB5, 0x5B9E5B, 0xC9A94E, 0x9470B8,
                                                0x4FA6A0, 0xB86F94, 0x97A650, 0xC98548, 0x7078C2};
  // The classes of the classic tank maps get fixed colours, because the hash would make the river green.
  constexpr std::array<std::string_view, 5> usual{"wall", "steel", "river", "grass", "king"};
  for (std::size_t i = 0; i < usual.size(); ++i) {
    if (name == usual[i]) return {muted[i]};
  }
  std::uint32_t hash = 0;
  for (const char letter : name) hash = hash * 31 + static_cast<std::uint8_t>(letter);
  return {muted[hash % muted.size()]};
}

}  // namespace tilewire::viewer
