// Converts the C++ SDK's values to the C API's. What a result points to is kept in the arena.
#pragma once

#include <optional>

#include "c/arena.hpp"
#include "tilewire/art.hpp"

namespace tilewire::c_api {

inline tw_vec2 to_c(Vec2 vector) { return {vector.x, vector.y}; }
inline tw_rect to_c(const Rect& area) { return {area.x, area.y, area.width, area.height}; }
inline tw_cell to_c(Cell cell) { return {cell.x, cell.y}; }
inline tw_surface to_c(const Surface& surface) {
  return {surface.speed, surface.grip, to_c(surface.push), surface.climb};
}
inline Vec2 from_c(tw_vec2 vector) { return {vector.x, vector.y}; }
inline Rect from_c(const tw_rect& area) { return {area.x, area.y, area.width, area.height}; }

tw_array to_c(Arena& arena, const Values& values);
tw_array to_c(Arena& arena, const std::vector<Outline>& shape);
/// Returns null for no picture.
const tw_picture* to_c(Arena& arena, const std::optional<Picture>& picture);
tw_joint to_c(const JointView& joint);
tw_part to_c(Arena& arena, const PartView& part);
tw_contact to_c(Arena& arena, const Contact& contact);
tw_scenery to_c(Arena& arena, const Scenery& scenery);
/// The images and sounds are not copied.
tw_art to_c(Arena& arena, const Art& art);
/// `art` is null until the view is ready. If `world_changed` is set, that becomes the first event.
tw_view to_c(Arena& arena, const MatchView& view, const Art* art, bool world_changed);

template <class Range>
tw_array strings_to_c(Arena& arena, const Range& strings) {
  return arena.array(strings, [&](std::string_view each) { return arena.string(each); });
}

}  // namespace tilewire::c_api
