// A plain body differs from its kind only in its place, team, type and shooter, as most bullets and coins do.
// A dense snapshot introduces it with one row of `Snapshot.plain_bodies`, which takes a few bytes.
#pragma once

#include <optional>

#include "net/snapshot/delta_rows.hpp"
#include "net/snapshot/keyframe.hpp"

namespace tilewire::net {

/// The columns that change most often come first, because a mask with only those takes one byte.
struct PlainColumn {
  enum : std::uint8_t {
    step_x,
    step_y,
    angle,
    x,
    y,
    id,
    keyframe_age,
    age,
    kind,
    team,
    shooter,
    owner,
    weapon,
    type,
    turn,
    riding,
    pellet,
    count,
  };
};
using PlainRows = DeltaRows<PlainColumn::count, PlainColumn::id>;

struct PlainBody {
  sim::BodyProperties properties{};
  /// An anchored body has none.
  std::optional<Keyframe> keyframe{};
};

/// Whether a row gives exactly these properties.
bool is_plain(const sim::BodyProperties& properties, const sim::WorldDef& def, Tick now);
/// The row for the snapshot of tick `now`. The keyframe of an anchored body is ignored.
PlainRows::Row plain_row(const sim::BodyProperties& properties, const Keyframe& keyframe,
                         const sim::WorldDef& def, Tick now);
/// Throws an `Error` if the row is malformed.
PlainBody decode_plain_row(const PlainRows::Row& row, const sim::WorldDef& def, Tick now);

}  // namespace tilewire::net
