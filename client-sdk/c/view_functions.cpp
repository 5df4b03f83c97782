// The C API's functions for the view, the level and the art.
#include <functional>

#include "c/convert.hpp"
#include "c/handle.hpp"

namespace tilewire::c_api {
namespace {

Team team_from(std::uint32_t team, const Level& level) {
  if (team > level.teams().size()) throw Error("there is no team " + std::to_string(team));
  return Team{static_cast<std::uint8_t>(team)};
}

std::vector<tw_tile> tiles_in(Arena& arena, const Art& art, std::uint32_t layer, const tw_cell_range& cells) {
  const std::int64_t columns = std::max<std::int64_t>(0, std::int64_t{cells.last.x} - cells.first.x + 1);
  const std::int64_t rows = std::max<std::int64_t>(0, std::int64_t{cells.last.y} - cells.first.y + 1);
  if (columns > 0 && rows > TW_MAX_QUERY_CELLS / columns)
    throw Error("ask for the tiles of at most " + std::to_string(TW_MAX_QUERY_CELLS) + " cells at a time");
  std::vector<tw_tile> tiles;
  const RenderOrder order = art.render_order();
  const bool leftwards = order == RenderOrder::left_down || order == RenderOrder::left_up;
  const bool upwards = order == RenderOrder::right_up || order == RenderOrder::left_up;
  for (std::int64_t i = 0; i < columns * rows; ++i) {
    const Cell cell{static_cast<int>(leftwards ? cells.last.x - i % columns : cells.first.x + i % columns),
                    static_cast<int>(upwards ? cells.last.y - i / columns : cells.first.y + i / columns)};
    if (const std::optional<TileView> tile = art.tile(layer, cell))
      tiles.push_back({to_c(cell), arena.string(tile->tile_class), to_c(arena, tile->picture)});
  }
  return tiles;
}

}  // namespace

extern "C" {

tw_result tw_get_view(tw_client* client, const tw_view** view) {
  return produce(client, view, [](Handle& handle) { return &handle.view(); });
}

tw_result tw_get_contacts(tw_client* client, tw_array* contacts) {
  return produce(client, contacts, [](Handle& handle) { return handle.contacts(); });
}

tw_result tw_get_joints(tw_client* client, tw_array* joints) {
  return produce(client, joints, [](Handle& handle) { return handle.joints(); });
}

tw_result tw_get_level(tw_client* client, const tw_level** level) {
  return produce(client, level, [](Handle& handle) { return &handle.level_info(); });
}

tw_result tw_level_team(tw_client* client, const char* name, uint32_t* team) {
  return produce(client, team,
                 [&](Handle& handle) { return number(handle.level().team(required(name, "name"))); });
}

tw_result tw_level_button(tw_client* client, const char* name, uint32_t* bit) {
  return produce(client, bit, [&](Handle& handle) { return handle.level().button(required(name, "name")); });
}

tw_result tw_level_cell_at(tw_client* client, float x, float y, tw_cell* cell) {
  return produce(client, cell, [&](Handle& handle) { return to_c(handle.level().cell_at({x, y})); });
}

tw_result tw_level_area_of(tw_client* client, int32_t x, int32_t y, tw_rect* area) {
  return produce(client, area, [&](Handle& handle) { return to_c(handle.level().area_of({x, y})); });
}

tw_result tw_level_classes(tw_client* client, int32_t x, int32_t y, tw_array* classes) {
  return produce(client, classes, [&](Handle& handle) {
    return strings_to_c(handle.begin_query(Query::classes), handle.level().classes({x, y}));
  });
}

tw_result tw_level_has(tw_client* client, int32_t x, int32_t y, const char* tile_class, bool* has) {
  return produce(client, has, [&](Handle& handle) {
    return handle.level().has({x, y}, required(tile_class, "tile_class"));
  });
}

tw_result tw_level_blocked(tw_client* client, const tw_rect* area, const char* kind, uint32_t team,
                           bool* blocked) {
  return produce(client, blocked, [&](Handle& handle) {
    const Level level = handle.level();
    return level.blocked(from_c(*required(area, "area")), required(kind, "kind"), team_from(team, level));
  });
}

tw_result tw_get_art(tw_client* client, const tw_art** art) {
  return produce(client, art, [](Handle& handle) { return &handle.art_info(); });
}

tw_result tw_art_look(tw_client* client, uint32_t look, const tw_look** result) {
  return produce(client, result, [&](Handle& handle) {
    const BodyView body{.look = look};
    const Art& art = handle.art();
    Arena& arena = handle.begin_query(Query::look);
    return arena.keep(tw_look{.side_on = art.side_on(body),
                              .first_values = to_c(arena, art.first_values(body)),
                              .z = art.z(body),
                              .aims = art.aims(body),
                              .surface = arena.keep(to_c(art.surface(body))),
                              .drops_through = art.drops_through(body)});
  });
}

tw_result tw_art_swing(tw_client* client, uint32_t look, int32_t weapon, const tw_swing** swing) {
  return produce(client, swing, [&](Handle& handle) {
    const std::optional<Swing> found = handle.art().swing({.look = look}, weapon);
    return found ? handle.begin_query(Query::swing).keep(tw_swing{found->arc, found->reach}) : nullptr;
  });
}

tw_result tw_art_tile_surface(tw_client* client, const char* tile_class, const tw_surface** surface) {
  return produce(client, surface, [&](Handle& handle) {
    const Surface found = handle.art().surface(required(tile_class, "tile_class"));
    return handle.begin_query(Query::tile_surface).keep(to_c(found));
  });
}

tw_result tw_art_scenery(tw_client* client, tw_array* scenery) {
  return produce(client, scenery, [](Handle& handle) {
    Arena& arena = handle.begin_query(Query::scenery);
    return arena.array(handle.art().scenery(), [&](const Scenery& each) { return to_c(arena, each); });
  });
}

tw_result tw_art_frame(tw_client* client, uint32_t animation, const tw_animation_frame** frame) {
  return produce(client, frame, [&](Handle& handle) {
    const AnimationFrame now = handle.art().frame(animation);
    return handle.begin_query(Query::frame)
        .keep(tw_animation_frame{static_cast<std::uint32_t>(now.image), to_c(now.source)});
  });
}

tw_result tw_art_cells_in(tw_client* client, uint32_t layer, const tw_rect* area, tw_cell_range* cells) {
  return produce(client, cells, [&](Handle& handle) {
    const CellRange range = handle.art().cells_in(layer, from_c(*required(area, "area")));
    return tw_cell_range{to_c(range.first), to_c(range.last)};
  });
}

tw_result tw_art_tiles(tw_client* client, uint32_t layer, const tw_cell_range* cells, tw_array* tiles) {
  return produce(client, tiles, [&](Handle& handle) {
    Arena& arena = handle.begin_query(Query::tiles);
    return arena.array(tiles_in(arena, handle.art(), layer, *required(cells, "cells")), std::identity());
  });
}

tw_result tw_art_tile_shape(tw_client* client, uint32_t layer, int32_t x, int32_t y, tw_array* shape) {
  return produce(client, shape, [&](Handle& handle) {
    return to_c(handle.begin_query(Query::tile_shape), handle.art().shape(layer, {x, y}));
  });
}

tw_result tw_art_body_shape(tw_client* client, uint64_t key, tw_array* shape) {
  return produce(client, shape, [&](Handle& handle) {
    const Art& art = handle.art();
    return to_c(handle.begin_query(Query::body_shape), art.shape(handle.body(key)));
  });
}

tw_result tw_art_body_parts(tw_client* client, uint64_t key, tw_array* parts) {
  return produce(client, parts, [&](Handle& handle) {
    const Art& art = handle.art();
    Arena& arena = handle.begin_query(Query::body_parts);
    return arena.array(art.parts(handle.body(key)), [&](const PartView& part) { return to_c(arena, part); });
  });
}

}  // extern "C"
}  // namespace tilewire::c_api
