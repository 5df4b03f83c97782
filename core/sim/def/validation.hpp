// Validates a `WorldDef` before it reaches Box2D, which aborts on bad geometry. Clients also validate what a
// server sends.
#pragma once

#include <cstddef>

#include "sim/def/definition.hpp"

namespace tilewire::sim {

/// The game file's reader checks the same ranges, and can then name the line.
namespace limits {
inline constexpr Settings::Range size{0.05, 16384};
inline constexpr Settings::Range radius{0.01, 8192};
inline constexpr Settings::Range mass{1e-6, 1e9};
inline constexpr Settings::Range friction{0, 100};
inline constexpr Settings::Range restitution{0, 2};
inline constexpr Settings::Range damping{0, 1000};
inline constexpr Settings::Range gravity{-1000, 1000};
inline constexpr Settings::Range gravity_scale{-100, 100};
inline constexpr Settings::Range acceleration{0, 1e6};
inline constexpr Settings::Range impulse{-1e9, 1e9};
inline constexpr Settings::Range degrees{-36000, 36000};
inline constexpr Settings::Range seconds{0, 1e6};
inline constexpr Settings::Range ray{0.01, 1000};
inline constexpr Settings::Range arc{0, 360};
inline constexpr Settings::Range surface_speed{0, 100};
inline constexpr Settings::Range grip{0, 100};
inline constexpr std::size_t shape_parts = 4096;
inline constexpr std::size_t path_points = 1024;
/// The size of a body's values, with their names. It is small enough that a body always fits into a datagram.
inline constexpr std::size_t value_bytes = 480;
}  // namespace limits

/// Whether Box2D accepts the shape: convex, not too small, and with no two points too close together.
bool is_sound(const Convex& part);
/// The size of a set of values, as `limits::value_bytes` counts it.
std::size_t value_bytes(const Values& values);
/// Throws an `Error` that names the first fault.
void validate(const WorldDef& def);

}  // namespace tilewire::sim
